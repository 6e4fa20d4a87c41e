% def link(to, kind=""):
  % if to.method == "get":
    <a href="{{to.href}}"{{!f' class="{kind}"' if kind else ""}}>{{to.label}}</a> {{""}}
  % else:
    % # Lynx sends a form that has no data as a GET, so the button has a name.
    <form action="{{to.href}}" method="post"{{!f' class="{kind}"' if kind else ""}}><input type="submit" name="x" value="{{to.label}}"></form>
  % end
  % if to.note:
    <small>{{to.note}}</small>
  % end
% end

% def lines(items):
  % for item in items:
    % cards = drawn(item.cards) if item.cards else ""
    % if item.strong:
      <p class="win"><strong>{{item.text}}</strong> <span>{{!cards}}</span></p>
    % elif cards:
      <p>{{item.text}} <span>{{!cards}}</span></p>
    % else:
      <p>{{item.text}}</p>
    % end
  % end
% end

% def head(title, scripted=False):
  <html lang="{{client.language}}"><head><meta charset="utf-8">
  <meta name="viewport" content="width=device-width,initial-scale=1">
  <title>{{title}}</title>
  <link rel="stylesheet" href="{{asset("style.css")}}"><link rel="icon" href="/s/robot0.png">
  % if scripted:
    <script src="{{asset("live.js")}}" defer></script>
  % end
  % if page.refresh:
    {{!"<noscript>" * scripted}}
    <meta http-equiv="refresh" content="{{client.refresh}};url={{page.refresh}}">
    {{!"</noscript>" * scripted}}
  % end
  </head>
% end

% def languages():
  % for code, name in LANGUAGES.items():
    % if code != client.language and page.here:
      <a href="{{in_language(page.here, code)}}" lang="{{code}}" hreflang="{{code}}">{{name}}</a>
    % end
  % end
% end

<!DOCTYPE html>
