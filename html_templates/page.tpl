% def inputs(fields):
  <div class="fields">
  % for field in fields:
    <p><label>{{field.label}} {{""}}
    % if field.choices:
      <select name="{{field.name}}">
      % for value, label in field.choices:
        <option value="{{value}}"{{" selected" if value == field.value else ""}}>{{label}}</option>
      % end
      </select>
    % else:
      <input name="{{field.name}}" value="{{field.value}}" autocomplete="off"
      {{!' inputmode="numeric"' if field.digits else ""}}
      >
    % end
    </label></p>
  % end
  </div>
% end

% head(page.title)
<body class="{{page.name}}"
% if page.name == "lobby":
  {{""}} data-yours="{{_("Your tables")}}" data-forget="{{_("Forget")}}"
% end
><header><a class="logo" href="{{client.url("/")}}">wapoker</a> <nav>
% languages()
</nav></header><main><section><h1>{{page.title}}</h1>
% if page.notice:
  <p class="notice" role="alert">{{page.notice}}</p>
% end
% for block in [page.urgent] * bool(page.urgent) + page.blocks:
  % if isinstance(block, Text):
    % lines([block])
  % elif isinstance(block, Heading):
    {{!"</section><section>" if page.name == "lobby" else ""}}<h2>{{block.text}}</h2>
  % elif isinstance(block, (Link, Row)):
    <div class="row">
    % if getattr(block, "lead", ""):
      <b>{{block.lead}}</b> {{""}}
    % end
    % for item in getattr(block, "links", [block]):
      % link(item)
    % end
    </div>
  % elif isinstance(block, Grid):
    % grid(block)
  % elif isinstance(block, Picture):
    <p><img src="{{block.src}}" alt="{{block.alt}}"></p>
  % else:
    <form action="{{block.action}}" method="post">
    % inputs(block.fields)
    % if block.options:
      <details{{" open" if page.notice else ""}}><summary>{{_("Options")}}</summary>
      % inputs(block.options)
      </details>
    % end
    <input type="submit" value="{{block.submit}}"></form>
  % end
% end
% if page.exits:
  <nav class="row">
  % for item in page.exits:
    % link(item, "button")
  % end
  </nav>
% end
</section></main>
% script("page.js")
</body></html>
