<wml>
% open_card("m", "", page.refresh)
<p>{{page.title}}<br/>
% link(page.exits[-1])
</p></card></wml>
