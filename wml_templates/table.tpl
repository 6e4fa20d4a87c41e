<wml>
% for card in page.cards:
  % open_card(card.id, "", card.refresh, card.forgets)
  % for key in card.keys:
    <do type="{{key.kind}}" label="{{key.label}}"><go href="{{key.href}}"/></do>
  % end
  <p>
  % for part, need in card.lines:
    % if isinstance(part, Text):
      % line(part)
    % elif isinstance(part, Link):
      <a href="{{part.href}}">{{part.label}}</a><br/>
    % else:
      +<input name="by" format="*N" emptyok="true"/>
      <a href="{{part.path}}$(by){{part.query}}">{{part.label}}</a><br/>
    % end
  % end
  </p></card>
% end
</wml>
