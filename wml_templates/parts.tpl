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

% def words(item):
  {{f"{item.text} {_.cards(item.cards)}".strip() if item.cards else item.text}}
% end

% def open_card(name, title="", refresh=None, forgets=False):
  <card id="{{name}}"
  % if forgets:
    {{""}} newcontext="true"
  % end
  % if title:
    {{""}} title="{{title}}"
  % end
  % if refresh:
    % # A timer counts tenths of a second.
    {{""}} ontimer="{{refresh.url}}"><timer value="{{refresh.seconds}}0"/
  % end
  >
% end

<?xml version="1.0"?>
<!DOCTYPE wml PUBLIC "-//WAPFORUM//DTD WML 1.1//EN" "http://www.wapforum.org/DTD/wml_1.1.xml">
