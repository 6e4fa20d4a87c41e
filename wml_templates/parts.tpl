% def link(to):
  % if to.method == "post":
    <anchor>{{to.label}}<go href="{{to.href}}" method="post"/></anchor>
  % else:
    <a href="{{to.href}}">{{to.label}}</a>
  % end
  % if to.note:
    {{" " + to.note}}
  % end
% end

% def links(items):
  % for item in items:
    % link(item)
    <br/>
  % end
% end

% def lines(items):
  % for item in items:
    {{item.text}}{{" " + letters(item.cards) if item.cards else ""}}<br/>
  % end
% end

% def open_card(title, refresh="", forget=False):
  <card id="m"
  % if title:
    {{""}} title="{{title}}"
  % end
  % if forget:
    {{""}} newcontext="true"
  % end
  % if refresh:
    {{""}} ontimer="{{refresh}}"><timer value="{{client.refresh * 10}}"/
  % end
  >
% end

<?xml version="1.0"?>
<!DOCTYPE wml PUBLIC "-//WAPFORUM//DTD WML 1.1//EN" "http://www.wapforum.org/DTD/wml_1.1.xml">
