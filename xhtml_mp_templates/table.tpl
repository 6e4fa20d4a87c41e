% moves, club = page.moves, page.club_page
% head("wapoker", "input{padding:0 2px}")
<body><div>
% if not moves:
  % if page.request.notice:
    <b>{{page.request.notice}}</b><br/>
  % end
  % if page.club and not page.in_hand:
    {{page.club}}<br/>
  % end
  % lines(page.alerts)
% end
% lines(club.when + club.game[:1] if club else [])
<b>{{page.status}}</b>{{page.time_left and " " + page.time_left}}<br/>
% if page.cards:
  {{_("Cards")}} {{!drawn(page.cards)}}<br/>
% end
% if page.board:
  {{_("Board")}} {{!drawn(page.board)}}<br/>
% end
% if page.in_hand:
  {{page.money}}<br/>
% end
% if page.invitation:
  {{_("Code {code}", code=page.invitation.code)}}<br/>{{page.invitation.link}}<br/>
  % lines(page.invitation.warnings)
% end
% crowded = moves and page.messages
% if page.last_winner and not crowded:
  {{page.last_winner}}<br/>
% end
% lines([] if moves else page.story.recent_chat[-1:])
</div>
% if crowded:
  % # A screen of 128 x 160 has seven lines above the moves. This gets those that are left, and
  % # stands whole further down.
  % left = 4 - bool(page.board) - bool(page.faced) - (len(page.money) > 20)
  <div style="max-height:{{13 * left}}px;overflow:hidden">
  % lines([Text(page.last_winner)] * bool(page.last_winner) + page.messages)
  </div>
% end
% if page.faced:
  <div style="white-space:nowrap;overflow:hidden">{{page.faced}}</div>
% end
% if moves:
  % link(moves.fold)
  % link(moves.call)
  % if moves.typed:
    <form action="{{moves.typed}}" method="post"><div>
    <input type="submit" value="{{Key.RAISE}} {{moves.verb}}" accesskey="{{Key.RAISE}}"/><br/><select name="pick">
    % for choice in moves.raises:
      <option value="{{choice.amount}}">{{choice.link.label}}</option>
    % end
    </select> {{_("or")}} +<input name="by" size="4"{{!DIGITS}}/><br/>
    <input type="submit" name="r{{moves.raises[-1].amount}}" value="{{Key.ALL_IN}} {{moves.raises[-1].link.label}}" accesskey="{{Key.ALL_IN}}"/></div></form>
  % elif moves.raises:
    % link(moves.raises[0].link)
  % end
% end
% for item in page.others:
  % link(item)
% end
% if club:
  <p>
  % lines(club.game[1:] + club.note + club.coming)
  </p>
  % for item in filter(None, [club.details]):
    % link(item)
  % end
% end
% if page.nav.is_live and not moves:
  % link(page.nav.refresh_link)
% end
% for item in filter(None, (page.nav.wait_link, *page.extras)):
  % link(item)
% end
% for knock in page.knocks:
  % row(knock)
% end
<p>
% if moves:
  % if page.request.notice:
    <b>{{page.request.notice}}</b><br/>
  % end
  % lines(page.alerts)
% end
% lines(page.field_line)
% if page.cards and (page.board or page.folded):
  {{page.combination}}<br/>
% end
% if page.results and page.in_hand and not page.last_winner:
  {{_("{hand}: {result}", hand=page.results[0].title, result=page.results[0].pots[0].text)}}<br/>
% end
% lines(page.story.recent_chat[::-1][0 if moves else 1 :] + (club.last_game if club else []) + (page.standings or []) + page.ending_notes + page.season)
% lines(page.story.feed + page.story.photo_news + page.story.tips)
</p>
% for item in filter(None, [page.nav.photo_link]):
  % link(item)
% end
% if not (page.standings or club):
  <p>{{page.title}}
  % for seat in page.seats:
    % if seat.person is not None:
      <br/>{{seat.who(_)}} {{seat.summary(_)}}
    % end
  % end
  % if page.pots:
    <br/>{{_("Pots")}} {{" + ".join(map(_.number, filter(None, (*page.pots, page.uncalled))))}}
  % end
  </p>
% end
% for result in page.results:
  % if result.pots[0].cards or len(result.pots) > 1 or len(page.results) > 1 or not page.in_hand or result.details:
    <p><b>{{result.title}}</b><br/>
    % lines(result.pots + result.details)
    </p>
  % end
% end
% for item in filter(None, (club and club.last_link, *page.nav.links)):
  % link(item)
% end
</body></html>
