% def key(item):
  % if item:
    {{""}} accesskey="{{item}}"
  % end
% end

% def link(to):
  % label = f"{to.key} {to.label}" if to.key else to.label
  % if to.method == "get":
    <div><a href="{{to.href}}"
    % key(to.key)
    >{{label}}</a>{{" " + to.note if to.note else ""}}</div>
  % else:
    <form action="{{to.href}}" method="post"><div><input type="submit" name="x" value="{{label}}"
    % key(to.key)
    />{{" " + to.note if to.note else ""}}</div></form>
  % end
% end

% def lines(items):
  % for item in items:
    {{item.text}}{{" " + letters(item.cards) if item.cards else ""}}<br/>
  % end
% end

% def head(title):
  <html xmlns="http://www.w3.org/1999/xhtml" xml:lang="{{client.language}}"><head>
  <title>{{title}}</title>
  <style type="text/css">body{margin:2px;word-wrap:break-word}input,select{max-width:100%}</style>
  % if page.refresh:
    <meta http-equiv="refresh" content="{{client.refresh}};url={{page.refresh}}"/>
  % end
  </head>
% end

<?xml version="1.0"?>
<!DOCTYPE html PUBLIC "-//WAPFORUM//DTD XHTML Mobile 1.0//EN" "http://www.wapforum.org/DTD/xhtml-mobile10.dtd">
