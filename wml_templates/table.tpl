% def soft(key):
  <do type="{{key.kind}}" label="{{key.label}}"><go href="{{key.href}}"/></do>
% end

<wml><template>
% soft(page.menu)
</template>
% for card in page.cards:
  % open_card(card.id, "", card.refresh, card.forgets)
  % for key in card.keys:
    % soft(key)
  % end
  <p>
  % for n, (part, need) in enumerate(card.lines):
    {{!"<br/>" if n else ""}}
    % if isinstance(part, Text):
      % words(part)
    % elif isinstance(part, Link):
      <a href="{{part.href}}">{{part.label}}</a>
    % else:
      +<input name="by" format="*N" emptyok="true"/>
      <a href="{{part.path}}$(by){{part.query}}">{{part.label}}</a>
    % end
  % end
  </p></card>
% end
</wml>
