<html lang="{{client.language}}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="dark"><title>wapoker</title>
% refresh_tag()
<p>{{page.title}}</p>
% for item in page.exits:
  <p><a href="{{item.href}}" accesskey="{{item.key}}">{{item.label}}</a></p>
% end
</html>
