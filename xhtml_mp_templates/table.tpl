% moves = page.moves
% head("wapoker")
<body><div>
% if page.notice:
  <b>{{page.notice}}</b><br/>
% end
% if page.brief:
  {{page.brief}}<br/>
% end
% if page.cards:
  <b>{{letters(page.cards)}}</b> {{page.combination}}<br/>
% end
% if page.board:
  {{letters(page.board)}}<br/>
% end
% if page.pot:
  {{_("Pot {chips}", chips=page.pot)}}
  % if page.side_pots:
    {{""}} ({{" + ".join(map(str, page.side_pots))}})
  % end
  <br/>
% end
% if not moves:
  {{page.status}}<br/>
% end
% if page.seconds_left:
  {{_("{seconds} s left", seconds=page.seconds_left)}}<br/>
% end
% if page.invitation:
  {{_("Code {code}", code=page.invitation.code)}}<br/>{{page.invitation.link}}
% end
</div>

% if moves:
  % link(moves.fold)
  % link(moves.call)
  % if moves.typed:
    <form action="{{moves.typed}}" method="post"><div><select name="pick">
    % for choice in moves.raises:
      <option value="{{choice.amount}}">{{choice.link.label}}</option>
    % end
    </select><br/>{{_("or")}} +<input name="by" size="4"/><br/>
    <input type="submit" value="{{Key.RAISE}} {{moves.verb}}" accesskey="{{Key.RAISE}}"/></div></form>
  % elif moves.raises:
    % link(moves.raises[0].link._replace(key=Key.RAISE))
  % end
% end
% for item in page.others + page.links[:bool(page.refresh)]:
  % link(item)
% end

<p>
% for result in page.results:
  {{result.title}}: {{""}}
  % lines(result.wins + result.showdown)
% end
% lines(page.feed + page.chat + page.tips)
</p><p>{{page.title}}
% for seat in page.seats:
  <br/>{{_("You") if seat.me else seat.name}} {{seat.summary}}
% end
</p>
% for item in page.links[bool(page.refresh):]:
  % link(item)
% end
</body></html>
