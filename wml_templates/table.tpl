% moves = page.moves
<wml>
% open_card("", page.refresh)
<p>
% if page.notice:
  <b>{{page.notice}}</b><br/>
% end

% # The first four lines: how the last hand ended or the board, the cards, the pot, the price.
% if page.brief:
  {{page.brief}}<br/>
% end
% if page.cards:
  {{page.own_line}}<br/>
% end
% if page.board:
  {{letters(page.board)}}<br/>
% end
% if page.pot:
  {{_("Pot {chips}", chips=page.pot)}}<br/>
% end
% if moves:
  {{_("To call {chips}", chips=moves.price)}}<br/>
  % links([moves.call])
  % if moves.raises:
    <a href="#r">{{moves.verb}}</a><br/>
  % end
  % links([moves.fold])
% else:
  {{page.status}}<br/>
% end
% if page.invitation:
  {{_("Code {code}", code=page.invitation.code)}}<br/>
% end
% links(page.others)
% if page.refresh:
  % links(page.links[:1])
% end

% if page.combination not in page.own_line:
  {{page.combination}}<br/>
% end
% if moves and page.seconds_left:
  {{_("{seconds} s left", seconds=page.seconds_left)}}<br/>
% end
% for result in page.results:
  {{result.title}}: {{""}}
  % lines(result.wins + result.showdown)
% end
% lines(page.feed + page.chat + page.tips)
% if page.seats:
  <a href="#s">{{_("Players")}}</a><br/>
% end
% links(page.links[bool(page.refresh):])
</p></card>

% if moves and moves.raises:
  <card id="r"><p>
  % links(choice.link for choice in moves.raises)
  % if moves.typed:
    % path, mark, query = moves.typed.partition("?")
    +<input name="by" format="*N" emptyok="true"/>
    <a href="{{path}}$(by){{mark + query}}">{{moves.verb}}</a><br/>
  % end
  <a href="#m">{{_("Back")}}</a></p></card>
% end

% if page.seats:
  <card id="s"><p>
  {{page.title}}<br/>
  % for seat in page.seats:
    % if seat.state != "out":
      {{_("You") if seat.me else seat.name}} {{seat.summary}}<br/>
    % end
  % end
  % if page.side_pots:
    {{_("Pots")}} {{" + ".join(map(str, page.side_pots))}}<br/>
  % end
  <a href="#m">{{_("Back")}}</a></p></card>
% end
</wml>
