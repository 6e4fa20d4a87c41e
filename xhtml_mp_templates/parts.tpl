% DIGITS = " style=\"-wap-input-format:'*N';-wap-input-required:false\""

% def control(to):
  % label = f"{to.key} {to.label}" if to.key else to.label
  % key = f' accesskey="{to.key}"' if to.key else ""
  % if to.method == "get":
    <a href="{{to.href}}"{{!key}}>{{label}}</a>
  % else:
    <input type="submit" name="x" value="{{label}}"{{!key}}/>
  % end
  {{" " + to.note if to.note else ""}}
% end

% def link(to):
  % if to.method == "get":
    <div>
    % control(to)
    </div>
  % else:
    <form action="{{to.href}}" method="post"><div>
    % control(to)
    </div></form>
  % end
% end

% def lines(items):
  % for item in items:
    {{item.text}}{{!" " + drawn(item.cards) if item.cards else ""}}<br/>
  % end
% end

% def row(block):
  % if block.lead:
    <div><b>{{block.lead}}</b></div>
  % end
  % for item in block.links:
    % link(item)
  % end
% end
% def head(title, style=""):
  % # A phone that has named its limit has no bytes to spare for looks.
  % if client.size_limit and not style:
    <html xmlns="http://www.w3.org/1999/xhtml"><head><title>wapoker</title>
  % else:
    <html xmlns="http://www.w3.org/1999/xhtml" xml:lang="{{client.language}}"><head>
    <title>{{title}}</title><meta name="viewport" content="width=device-width"/>
    <style type="text/css">body,input,select{font:11px sans-serif;max-width:100%}body,form{margin:1px;word-wrap:break-word}.h{color:#c00}.d{color:#04c}.c{color:#070}{{style}}</style>
  % end
  % if page.refresh:
    <meta http-equiv="refresh" content="{{page.refresh.seconds}};url={{page.refresh.url}}"/>
  % end
  </head>
% end

<?xml version="1.0"?>
<!DOCTYPE html PUBLIC "-//WAPFORUM//DTD XHTML Mobile 1.0//EN" "http://www.wapforum.org/DTD/xhtml-mobile10.dtd">
