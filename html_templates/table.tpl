% moves, live, club = page.moves, page.live, page.club_page
% head(f"{page.status} - wapoker", scripted=True)
% quoted = lambda text: text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
<body class="table" data-here="{{page.here}}" data-at="{{live.position}}" data-tag='W/{{!page.request.tag}}' data-ask="{{client.refresh}}"
{{" data-live" if live.shared else ""}}{{" data-drop" if live.drop_in else ""}} data-code="{{live.code}}" data-people="{{live.people}}" data-about="{{live.about}}"
{{""}} data-price="{{live.price}}" data-steps='{{!quoted(live.steps)}}' data-spoken='{{!quoted(live.spoken)}}'>
<header><a class="logo" href="{{client.url("/")}}">wapoker</a> <h1 id="title">{{page.title}}</h1> <nav id="nav">
% if page.nav.is_live:
  % link(page.nav.refresh_link)
% end
% for item in page.nav.links:
  % link(item)
% end
</nav></header>
% kind = "club" if club else "results" if page.standings and len(page.standings.rows) > 4 else ""
<main><div id="felt"{{!f' class="{kind}"' if kind else ""}}><div id="news"{{!' class="brief"' if page.in_hand else ""}}>
% if page.request.notice:
  <p class="notice">{{page.request.notice}}</p>
% end
% for knock in page.knocks:
  % row(knock)
% end
% for alert in page.alerts:
  <p class="alert">{{alert.text}}</p>
% end
% lines(page.story.photo_news)
% for result in page.results[:1] + page.results[1:][-1:]:
  <div class="past"><small>{{_("{hand}: {result}", hand=result.title, result="")}}</small>
  % lines(result.pots)
  </div>
% end
% for tip in page.field_line + page.story.tips:
  <p class="tip">{{tip.text}}</p>
% end
</div>
<div id="club">
% if club:
  % if club.when or club.game:
    <section class="next"><h2>{{_("Next game")}}</h2>
    % lines(club.when + club.game + club.note + club.coming)
    % if club.details:
      % row(club.details)
    % end
    </section>
  % end
  % for title, told, more in ((_("Last game"), club.last_game, club.last_link), ("", page.season, page.nav.season_link)):
    % if told:
      <section><h2>{{title or told[0].text}}</h2>
      % lines(told if title else told[1:])
      % row(more)
      </section>
    % end
  % end
% end
</div><div id="own">
% if page.cards:
  <p class="own{{" folded" if page.folded else ""}}"><span class="aloud">{{_("Cards")}} </span>{{!drawn(page.cards)}}<em>{{page.combination}}</em></p>
% end
</div><div id="middle">
% if page.invitation:
  <img src="{{page.invitation.qr}}" alt="{{_("QR code of the invitation")}}">
  <div><p class="code">{{_("Code {code}", code=page.invitation.code)}}</p>
  <p><a id="invitation" href="{{page.invitation.link}}">{{page.invitation.link}}</a></p>
  % lines(page.invitation.warnings)
  <p id="copy" data-label="{{_("Copy the link")}}" data-done="{{_("Copied")}}"></p></div>
% elif page.in_hand:
  <p class="board"><span class="aloud">{{_("Board") if page.board else ""}} </span>{{!drawn(page.board)}}</p>
  <p class="pot"><span>{{_("Pot {chips}", chips=page.pot)}}</span>
  % if page.stack is not None:
    {{""}} <span class="aloud">{{_("You")}} {{_.number(page.stack)}}</span>
  % end
  % for i, chips in enumerate(page.pots):
    {{""}} <small>{{_("side {chips}", chips=chips) if i else _("main {chips}", chips=chips)}}</small>
  % end
  % if page.uncalled:
    {{""}} <small>{{_("to be called {chips}", chips=page.uncalled)}}</small>
  % end
  </p>
  % if page.faced:
    % name = page.last_raise.name if page.faced.startswith(page.last_raise.name + " ") else ""
    <p class="aloud faced"><bdi>{{name}}</bdi>{{page.faced.removeprefix(name)}}</p>
  % end
% elif not club:
  <p class="end">{{page.status}}</p>
  % if page.standings:
    % grid(page.standings)
  % end
  % for notes in filter(None, (page.ending_notes, page.season)):
    <div class="notes">
    % lines(notes)
    </div>
  % end
% end
</div><div id="flash">
% lines(page.story.flash)
</div>
<div id="bar"><p id="status"><strong>{{page.status}}</strong>
% if page.time_left:
  {{""}} <span class="clock" data-left="{{page.seconds_left}}" data-most="{{page.seconds_left if page.on_a_break else page.clock}}">{{_("{time} left", time=page.time_left)}}</span>
% end
</p>
<div id="moves" data-turn="{{live.decision if moves else ""}}">
% if moves:
  % link(moves.fold, "fold")
  % link(moves.call, "call" if moves.typed else "call wide")
  % if moves.typed:
    <form action="{{moves.typed}}" method="post" class="raise" data-key="{{Key.RAISE}}" data-bet="{{moves.highest_bet}}"
    {{""}} data-least="{{moves.raises[0].amount}}" data-most="{{moves.raises[-1].amount}}"
    {{""}} data-label="{{_("Raise to {total}", total="#") if moves.highest_bet else _("Bet {total}", total="#")}}"
    {{""}} data-refused="{{_("Add {least} to {most}", least=moves.raises[0].amount, most=moves.raises[-1].amount)}}">
    <label>+<input name="by" value="{{moves.raises[0].amount}}" size="5" inputmode="numeric" autocomplete="off"
    {{""}} aria-label="{{_("Chips on top of the call")}}"></label> <input type="submit" value="{{moves.verb}}" accesskey="{{Key.RAISE}}"></form>
  % end
  <div class="sizes">
  % for choice in moves.raises:
    % link(choice.link if moves.typed else choice.link._replace(key=Key.RAISE))
  % end
  </div>
% end
% if page.others:
  <div class="others">
  % for item in page.others:
    % link(item, "button" if item.method == "get" else "")
  % end
  </div>
% end
% if not moves and (page.nav.wait_link or page.extras):
  <div class="sizes">
  % for item in filter(None, (page.nav.wait_link, *page.extras)):
    % link(item, "button" if item.method == "get" else "")
  % end
  </div>
% end
</div></div>
<ol id="seats">
% for seat, picture in () if club else zip(page.seats, page.pictures):
  % cell = PLACES[len(page.seats)][(seat.seat - page.own_seat) % len(page.seats)]
  <li class="p{{cell}} {{seat.state if picture else "empty"}}{{" live" if seat.live else ""}}{{" me" if seat.me else ""}}{{" turn" if seat.turn else ""}}">
  % if picture:
    <img src="{{picture}}" alt="{{_("computer") if seat.computer else ""}}"> {{""}}
  % end
  <bdi>{{seat.name}}</bdi> <span class="stack{{" long" if seat.stack >= 100_000 else ""}}">{{_.number(seat.stack) if picture else ""}}</span> <span class="marks">
  % for mark in seat.marks:
    <abbr title="{{mark.full}}" class="{{mark.kind}}">{{mark.short}}</abbr> {{""}}
  % end
  </span><small>{{seat.status or seat.action}}</small>
  % if seat.bet:
    {{""}} <span class="bet"><span class="aloud">{{_("in front:")}} </span>{{_.number(seat.bet)}}</span>
  % end
  % if seat.person in page.shown_cards:
    {{""}} <span class="shown" title="{{_("last hand")}}"><span class="aloud">{{_("last hand")}} </span>{{!drawn(page.shown_cards[seat.person])}}</span>
  % end
  </li>
% end
</ol></div>

<aside>
% if live.say or page.story.chat:
  <h2>{{_("Chat")}}</h2>
% end
<div id="chat" data-say="{{live.say}}"><div>
% lines(page.story.chat)
</div></div>
<div id="log"><div>
% lines(page.announced)
% if moves:
  % for item in page.extras:
    % row(item)
  % end
% end
% for result in page.results:
  <h2>{{result.title}}</h2>
  % lines(result.pots + result.details)
% end
% if page.story.feed:
  <h2>{{page.story.feed_title}}</h2>
  % lines(page.story.feed)
% end
</div></div>
<div id="tools" data-message="{{_("Message")}}" data-send="{{_("Send")}}" data-more="{{_("Log and chat") if live.say else _("Log")}}"
% if live.code:
  {{""}} data-keys="{{_("Keys: F folds, C checks or calls, R picks the amount, 0 goes all-in, 8 says the position.")}}"
% end
{{""}} data-seconds="{{_("{time} left", time=_("{n} s", n="#"))}}" data-until="{{_("until {time}", time="#")}}" data-tomorrow="{{_("tomorrow")}}"
{{""}} data-lost="{{_("Connection lost. Trying again...")}}" data-unsent="{{_("Connection lost. This is not sent yet: trying again...")}}"
{{""}} data-pot="{{_("Pot {chips}", chips="#")}}" data-ranks="{{" ".join(_.ranks)}}" data-dealer="{{_("D")}}" data-thousand="{{_.number(1000)}}">
<p id="next">{{page.next_blinds}}</p></div>
</aside></main>
% script("live.js")
% if live.has_push:
  % script("seen.js")
% end
</body></html>
