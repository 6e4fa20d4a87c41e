% moves = page.moves
% head(f"{page.status} - wapoker", scripted=True)
<body class="table" data-here="{{page.here}}" data-refresh="{{client.refresh if page.refresh else ""}}"
{{" data-live" if page.live else ""}}>
<header><a class="logo" href="{{client.url("/")}}">wapoker</a> <h1 id="title">{{page.title}}</h1> <nav id="nav">
% for item in page.links:
  % link(item, f"k{item.key}")
% end
% languages()
</nav></header>
<main>
<div id="news" role="status">
% if page.notice:
  <p class="notice">{{page.notice}}</p>
% elif page.results:
  <small>{{page.results[-1].title}}</small>
  % lines(page.results[-1].wins)
% else:
  % lines(page.tips)
% end
</div>

<div id="felt"><div class="middle">
% if page.invitation:
  <img src="{{page.invitation.qr}}" alt="{{_("QR code of the invitation")}}">
  <div><p class="code">{{_("Code {code}", code=page.invitation.code)}}</p>
  <p><a id="invitation" href="{{page.invitation.link}}">{{page.invitation.link}}</a></p>
  <p id="copy" data-label="{{_("Copy the link")}}" data-done="{{_("Copied")}}"></p></div>
% elif page.pot:
  <p class="pot">{{_("Pot {chips}", chips=page.pot)}}
  % for i, chips in enumerate(page.side_pots):
    {{""}} <small>{{_("side {chips}", chips=chips) if i else _("main {chips}", chips=chips)}}</small>
  % end
  </p>
  <p class="board"><span class="aloud">{{_("Board") if page.board else ""}} </span>{{!drawn(page.board)}}
  {{!'<u class="card"></u>' * (5 - len(page.board))}}</p>
  % if page.cards:
    <p class="own"><span class="aloud">{{_("Your cards")}} </span>{{!drawn(page.cards)}}<em>{{page.combination}}</em></p>
  % end
% else:
  <p class="end">{{page.status}}</p>
% end
</div>
<ol class="n{{len(page.seats)}}">
% for seat in page.seats:
  <li class="p{{seat.place}} {{seat.state}}{{" me" * seat.me}}{{" turn" * seat.turn}}">
  <img src="{{seat.picture}}" alt="{{_("computer") if seat.computer else ""}}"> {{""}}
  <bdi>{{seat.name}}</bdi> <span class="stack">{{seat.stack}}</span> <span class="marks">
  % for short, full in seat.marks:
    <abbr title="{{full}}" class="{{short}}">{{short}}</abbr> {{""}}
  % end
  </span><small>{{seat.status or seat.action}}</small>
  % if seat.bet:
    {{""}} <span class="bet"><span class="aloud">{{_("in front:")}} </span>{{seat.bet}}</span>
  % end
  </li>
% end
</ol></div>

<div id="bar"><p id="status" role="status"><strong>{{page.status}}</strong>
% if page.seconds_left:
  {{""}} <span aria-live="off" class="clock"><progress max="{{page.clock}}" value="{{page.seconds_left}}"></progress> {{""}}
  <span>{{_("{seconds} s left", seconds=page.seconds_left)}}</span></span>
% end
</p><p id="offline" class="notice" role="alert" data-text="{{_("Connection lost. Trying again...")}}" hidden></p>
<div id="moves" data-turn="{{page.decision if moves else ""}}">
% if moves:
  % link(moves.fold, "fold")
  % link(moves.call, "call")
  % if moves.typed:
    <form action="{{moves.typed}}" method="post" class="raise" data-bet="{{moves.highest_bet}}"
    {{""}} data-least="{{moves.raises[0].amount}}" data-most="{{moves.raises[-1].amount}}"
    {{""}} data-label="{{_("Raise to {total}", total="#") if moves.highest_bet else moves.verb + " #"}}">
    <label>+<input name="by" value="{{moves.raises[0].amount}}" size="5" inputmode="numeric" autocomplete="off"
    {{""}} aria-label="{{_("Chips on top of the call")}}"></label> <input type="submit" value="{{moves.verb}}"></form>
  % end
  <div class="sizes">
  % for choice in moves.raises:
    % link(choice.link)
  % end
  </div>
% end
% for item in page.others:
  % link(item, "other button" if item.method == "get" else "other")
% end
</div></div>

<aside><div id="log">
% for result in reversed(page.results):
  <h2>{{result.title}}</h2>
  % lines(result.wins + result.showdown)
% end
% if page.feed:
  <h2>{{_("Since your last move")}}</h2>
  % lines(page.feed)
% end
% if page.results:
  % lines(page.tips)
% end
</div>
% if page.say or page.chat:
  <h2>{{_("Chat")}}</h2>
% end
<div id="chat" role="log" data-say="{{page.say}}">
% lines(page.chat)
</div>
<div id="tools" data-message="{{_("Message")}}" data-send="{{_("Send")}}" data-sound="{{_("Sound")}}"
{{""}} data-keys="{{_("Keys: F folds, C checks or calls, R picks the amount.")}}"></div>
</aside></main></body></html>
