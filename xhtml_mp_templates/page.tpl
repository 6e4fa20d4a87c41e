% def inputs(fields):
  % for field in fields:
    <label>{{field.label}}<br/>
    % if field.choices:
      <select name="{{field.name}}">
      % for value, label in field.choices:
        <option value="{{value}}"{{!' selected="selected"' if value == field.value else ""}}>{{label}}</option>
      % end
      </select>
    % else:
      <input name="{{field.name}}" size="8" value="{{field.value}}"
      {{!DIGITS if field.digits else ""}}
      % if field.longest:
        {{""}} maxlength="{{field.longest}}"
      % end
      />
    % end
    </label><br/>
  % end
% end

% head(page.title)
<body>
<div><b>{{page.title}}</b></div>
% if page.notice:
  <p><strong>{{page.notice}}</strong></p>
% end
% for block in [page.urgent] * bool(page.urgent) + page.blocks + page.exits:
  % if isinstance(block, Text):
    <div>{{block.text}}{{" " + _.cards(block.cards) if block.cards else ""}}</div>
  % elif isinstance(block, Heading):
    <h4>{{block.text}}</h4>
  % elif isinstance(block, Link):
    % link(block)
  % elif isinstance(block, Row):
    % if block.lead:
      <div><b>{{block.lead}}</b></div>
    % end
    % for item in block.links:
      % link(item)
    % end
  % elif isinstance(block, Picture):
    <div><img src="{{block.src}}" alt="{{block.alt}}"/></div>
  % else:
    <form action="{{block.action}}" method="post"><div>
    % inputs(block.fields)
    <input type="submit" value="{{block.submit}}"/></div>
    % if block.options:
      <p><b>{{_("Options")}}</b><br/>
      % inputs(block.options)
      <input type="submit" value="{{block.submit}}"/></p>
    % end
    </form>
  % end
% end
</body></html>
