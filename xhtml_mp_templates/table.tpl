% moves = page.moves
% head("wapoker")
<body>
% if page.results and page.pot:
  % first = page.results[0]
  <div>{{_("{hand}: {result}", hand=first.title, result=first.pots[0].text)}}</div><hr/>
% end
<div>
% if page.asked.notice:
  <b>{{page.asked.notice}}</b><br/>
% end
% lines(page.alerts)
<b>{{page.status}}</b>
% if page.seconds_left:
  {{""}} {{_("{seconds} s", seconds=page.seconds_left)}}
% end
<br/>
% if page.cards:
  {{_("Cards")}} <b>{{_.cards(page.cards)}}</b> {{page.combination if page.board or page.folded else ""}}<br/>
% end
% if page.board:
  {{_("Board")}} <b>{{_.cards(page.board)}}</b><br/>
% end
% if page.pot:
  {{_("Pot {chips}", chips=page.pot) if page.stack is None else _("Pot {pot} You {stack}", pot=page.pot, stack=page.stack)}}<br/>
% end
% if page.faced:
  {{page.faced}}<br/>
% end
% if page.invitation:
  {{_("Code {code}", code=page.invitation.code)}}<br/>{{page.invitation.link}}<br/>
  % lines(page.invitation.warnings)
% end
% if not moves:
  % lines(page.recent_chat[-1:])
% end
</div>

% if moves:
  % link(moves.call)
  % link(moves.fold)
  % if page.recent_chat:
    <div>
    % lines(page.recent_chat[-1:])
    </div>
  % end
  % if moves.typed:
    <form action="{{moves.typed}}" method="post"><div><select name="pick">
    % for choice in moves.raises:
      <option value="{{choice.amount}}">{{choice.link.label}}</option>
    % end
    </select><br/>{{_("or")}} +<input name="by" size="4"{{!DIGITS}}/><br/>
    <input type="submit" value="{{Key.RAISE}} {{moves.verb}}" accesskey="{{Key.RAISE}}"/></div></form>
  % elif moves.raises:
    % link(moves.raises[0].link._replace(key=Key.RAISE))
  % end
% end
% for item in page.others:
  % link(item)
% end
% if page.is_live and not moves:
  % link(page.refresh_link)
% end

<p>
% lines((page.standings or []) + page.recent_chat[-2::-1] + page.feed + page.photo_news + page.tips)
</p>
% if not page.standings:
  <p>{{page.title}}
  % for seat in page.seats:
    % if seat.serial is not None:
      <br/>{{seat.who(_)}} {{seat.summary(_)}}
    % end
  % end
  % if page.pots:
    <br/>{{_("Pots")}} {{" + ".join(map(_.number, page.pots))}}
  % end
  </p>
% end
% for result in page.results:
  % if result.pots[0].cards or len(page.results) > 1 or not page.pot or result.details:
    <p><b>{{result.title}}</b><br/>
    % lines(result.pots + result.details)
    </p>
  % end
% end
% for item in page.links:
  % link(item)
% end
</body></html>
