% def inputs(fields):
  % for field in fields:
    {{field.label}}
    % if field.choices:
      <select name="{{field.name}}" value="{{field.value}}">
      % for value, label in field.choices:
        <option value="{{value}}">{{label}}</option>
      % end
      </select>
    % else:
      <input name="{{field.name}}" emptyok="true"
      % if field.value:
        {{""}} value="{{field.value}}"
      % end
      % if field.digits:
        {{""}} format="*N"
      % end
      % if field.longest:
        {{""}} maxlength="{{field.longest}}"
      % end
      />
    % end
    <br/>
  % end
% end

% options = ()
<wml>
% open_card(page.title, page.refresh, page.forget)
% if page.name != "lobby":
  <do type="prev" label="{{_("Back")}}"><prev/></do>
% end
<p>
% if page.notice:
  <b>{{page.notice}}</b><br/>
% end
% for block in page.blocks:
  % if isinstance(block, Text):
    % lines([block])
  % elif isinstance(block, Heading):
    <b>{{block.text}}</b><br/>
  % elif isinstance(block, Link):
    % links([block])
  % elif isinstance(block, Row):
    {{block.lead}}
    % for i, item in enumerate(block.links):
      {{" | " if i else " " if block.lead else ""}}
      % link(item)
    % end
    <br/>
  % elif isinstance(block, Picture):
    <img src="{{block.src}}" alt="{{block.alt}}"/><br/>
  % else:
    % inputs(block.fields)
    <anchor>{{block.submit}}<go href="{{block.action}}" method="post">
    % for field in (*block.fields, *block.options):
      <postfield name="{{field.name}}" value="$({{field.name}})"/>
    % end
    </go></anchor><br/>
    % if options := block.options:
      <a href="#o">{{_("Options")}}</a><br/>
    % end
  % end
% end
% links(page.exits)
</p></card>
% if options:
  <card id="o"><p>
  % inputs(options)
  <a href="#m">{{_("Back")}}</a></p></card>
% end
</wml>
