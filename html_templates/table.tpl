% moves, live = page.moves, page.live
% head(f"{page.status} - wapoker", scripted=True)
<body class="table" data-here="{{page.here}}" data-at="{{live.position}}" data-tag='W/{{!page.asked.tag}}' data-ask="{{client.refresh}}"
{{" data-live" if live.shared else ""}} data-code="{{live.code}}" data-people="{{live.people}}" data-steps='{{!live.steps.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")}}'>
<header><a class="logo" href="{{client.url("/")}}">wapoker</a> <h1 id="title">{{page.title}}</h1> <nav id="nav">
% if page.is_live:
  % link(page.refresh_link)
% end
% for item in page.links:
  % link(item)
% end
</nav></header>
<main>
<div id="news" role="status">
% if page.asked.notice:
  <p class="notice">{{page.asked.notice}}</p>
% end
% for alert in page.alerts:
  <p class="alert">{{alert.text}}</p>
% end
% for result in page.results[:1] + page.results[1:][-1:]:
  <div class="past"><small>{{_("{hand}: {result}", hand=result.title, result="")}}</small>
  % lines(result.pots)
  </div>
% end
% lines(page.photo_news + page.tips)
</div>

<div id="felt"><div id="middle">
% if page.invitation:
  <img src="{{page.invitation.qr}}" alt="{{_("QR code of the invitation")}}">
  <div><p class="code">{{_("Code {code}", code=page.invitation.code)}}</p>
  <p><a id="invitation" href="{{page.invitation.link}}">{{page.invitation.link}}</a></p>
  % lines(page.invitation.warnings)
  <p id="copy" data-label="{{_("Copy the link")}}" data-done="{{_("Copied")}}"></p></div>
% elif page.pot:
  % if page.cards:
    <p class="own{{" folded" * page.folded}}"><span class="aloud">{{_("Cards")}} </span>{{!drawn(page.cards)}}<em>{{page.combination}}</em></p>
  % end
  <p class="board"><span class="aloud">{{_("Board") if page.board else ""}} </span>{{!drawn(page.board)}}</p>
  <p class="pot"><span>{{_("Pot {chips}", chips=page.pot)}}</span>
  % for i, chips in enumerate(page.pots):
    {{""}} <small>{{_("side {chips}", chips=chips) if i else _("main {chips}", chips=chips)}}</small>
  % end
  % if page.stack is not None:
    {{""}} <span class="aloud">{{_("You")}} {{_.number(page.stack)}}</span>
  % end
  </p>
  % if page.faced:
    <p class="aloud">{{page.faced}}</p>
  % end
% elif page.standings:
  <p class="end">{{page.status}}</p>
  % grid(page.standings)
% else:
  <p class="end">{{page.status}}</p>
% end
</div>

<div id="bar"><div id="flash">
% lines(page.flash)
</div><p id="status" role="status"><strong>{{page.status}}</strong>
% if page.seconds_left:
  {{""}} <span aria-live="off" class="clock" data-most="{{page.clock}}">{{_("{seconds} s left", seconds=page.seconds_left)}}</span>
% end
</p>
<div id="moves" data-turn="{{live.decision if moves else ""}}">
% if moves:
  % link(moves.fold, "fold")
  % link(moves.call, "call")
  % if moves.typed:
    <form action="{{moves.typed}}" method="post" class="raise" data-key="{{Key.RAISE}}" data-bet="{{moves.highest_bet}}"
    {{""}} data-least="{{moves.raises[0].amount}}" data-most="{{moves.raises[-1].amount}}"
    {{""}} data-label="{{_("Raise to {total}", total="#") if moves.highest_bet else _("Bet {total}", total="#")}}"
    {{""}} data-refused="{{_("Add {least} to {most}", least=moves.raises[0].amount, most=moves.raises[-1].amount)}}">
    <label>+<input name="by" value="{{moves.raises[0].amount}}" size="5" inputmode="numeric" autocomplete="off"
    {{""}} aria-label="{{_("Chips on top of the call")}}"></label> <input type="submit" value="{{moves.verb}}"></form>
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
</div></div>

<ol id="seats">
% for seat, picture in zip(page.seats, page.pictures):
  % cell = PLACES[len(page.seats)][(seat.seat - page.own_seat) % len(page.seats)]
  <li class="p{{cell}} {{seat.state if picture else "empty"}}{{" live" * seat.live}}{{" me" * seat.me}}{{" turn" * seat.turn}}">
  % if picture:
    <img src="{{picture}}" alt="{{_("computer") if seat.computer else ""}}"> {{""}}
  % end
  <bdi>{{seat.name}}</bdi> <span class="stack">{{_.number(seat.stack) if picture else ""}}</span> <span class="marks">
  % for mark in seat.marks:
    <abbr title="{{mark.full}}" class="{{mark.kind}}">{{mark.short}}</abbr> {{""}}
  % end
  </span><small>{{seat.status or seat.action}}</small>
  % if seat.bet:
    {{""}} <span class="bet"><span class="aloud">{{_("in front:")}} </span>{{_.number(seat.bet)}}</span>
  % end
  </li>
% end
</ol></div>

<aside>
% if live.say or page.chat:
  <h2>{{_("Chat")}}</h2>
% end
<div id="chat" role="log" data-say="{{live.say}}">
% lines(page.chat)
</div>
<div id="log">
% for result in page.results:
  <h2>{{result.title}}</h2>
  % lines(result.pots + result.details)
% end
% if page.feed:
  <h2>{{page.feed_title}}</h2>
  % lines(page.feed)
% end
</div>
<div id="tools" data-message="{{_("Message")}}" data-send="{{_("Send")}}" data-sound="{{_("Sound")}}"
{{""}} data-play="{{_("Play hands out")}}" data-more="{{_("Log and chat") if live.say else _("Log")}}"
{{""}} data-photo="{{_("Choose a photo")}}" data-upload="{{live.upload}}" data-unread="{{_("This browser cannot open that picture.")}}"
{{""}} data-keys="{{_("Keys: F folds, C checks or calls, R picks the amount.") * bool(live.upload)}}"
{{""}} data-lost="{{_("Connection lost. Trying again...")}}" data-unsent="{{_("Connection lost. This is not sent yet: trying again...")}}"
{{""}} data-pot="{{_("Pot {chips}", chips="#")}}" data-ranks="{{" ".join(_.ranks)}}" data-dealer="{{_("D")}}" data-thousand="{{_.number(1000)}}">
<p id="next">{{page.next_blinds}}</p><p>
% languages()
</p></div>
</aside></main>
% script("live.js")
</body></html>
