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

% head(page.title, styles=("pages.css",))
<body class="{{page.name}}"
% for name, value in page.script_data.items():
  {{""}} data-{{name}}="{{value}}"
% end
><header><a class="logo" href="{{client.url("/")}}">wapoker</a> <nav>
% languages()
</nav></header><main><section><h1>{{page.title}}</h1>
% if page.notice:
  <p class="notice" role="alert">{{page.notice}}</p>
% end
% for block in (*page.urgent, *page.blocks):
  % if isinstance(block, Text):
    % lines([block])
  % elif isinstance(block, Heading):
    {{!"</section><section>" if page.name == "lobby" else ""}}<h2>{{block.text}}</h2>
  % elif isinstance(block, (Link, Row)):
    % row(block)
  % elif isinstance(block, Chart):
    <figure><figcaption>{{block.label}}</figcaption>
    <svg viewBox="0 0 300 110" role="img" aria-label="{{block.label}}" fill="none" stroke-width="2" stroke-linejoin="round">
    % for n, points in reversed(list(enumerate(chart_points(block)))):
      <polyline class="l{{n}}" points="{{points}}"/>
    % end
    </svg><p>
    % for n, (name, values) in enumerate(block.lines):
      <b class="l{{n}}"><bdi>{{name}}</bdi> {{_.number(values[-1])}}</b> {{""}}
    % end
    </p></figure>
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
% if "push" in page.script_data:
  % script("push.js")
% end
</body></html>
