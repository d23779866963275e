"""Why a page could not be fetched, and what to do about it."""

from agents.wording import Phrase

# The link

BAD_URL = Phrase(
    "That isn't a web address I can open. Please send the whole link, starting with https:// or http://.",
    "这不是我能打开的网址。请发送以 https:// 或 http:// 开头的完整链接。",
)
NOT_HTTP = Phrase(
    "That leads to a {scheme}: address, and I only open links that start with https:// or http://.",
    "这个链接指向 {scheme}: 地址，而我只打开以 https:// 或 http:// 开头的链接。",
)
PASSWORD_IN_URL = Phrase(
    "That leads to an address with a user name or password in it, which I don't open. "
    "Send the link without them; if the site needs a login, ask my operator to store one.",
    "这个链接指向的地址里带有用户名或密码，我不会打开。请去掉它们再发；如果网站需要登录，请让管理员保存一份登录凭据。",
)
PRIVATE_ADDRESS = Phrase(
    "{host} is a private or reserved address, so I don't fetch it. "
    "If I should, my operator can add it to PAPERROUTE_ALLOW_HOSTS.",
    "{host} 是内网或保留地址，我不会访问。如果确实需要，管理员可以把它加入 PAPERROUTE_ALLOW_HOSTS。",
)
PRIVATE_REDIRECT = Phrase(
    "The page sent me on to {host}, a private or reserved address, so I stopped. "
    "To read that host, send me its own link, once my operator has it in PAPERROUTE_ALLOW_HOSTS.",
    "页面把我转到了内网或保留地址 {host}，所以我停下了。如需读取该主机，请先让管理员把它加入 "
    "PAPERROUTE_ALLOW_HOSTS，再把它的直接链接发给我。",
)
ROBOTS_FORBID = Phrase(
    "{host} asks bots not to read that page (robots.txt). If it has a feed or an API, send me that link. "
    "If you have the site's permission, my operator can add it to PAPERROUTE_ROBOTS_EXEMPT.",
    "{host} 的 robots.txt 不允许机器人读取这个页面。如果它有订阅源或 API，请把链接发给我。"
    "如果已获网站许可，管理员可以把它加入 PAPERROUTE_ROBOTS_EXEMPT。",
)

# The connection

NO_SUCH_HOST = Phrase(
    "I couldn't find {host} (the DNS lookup failed). Is the name spelled right?",
    "找不到 {host}（DNS 解析失败）。请检查域名是否拼写正确。",
)
CONNECTION_REFUSED = Phrase(
    "{host} refused the connection. The site may be down, or the port in the link may be wrong.",
    "{host} 拒绝了连接。网站可能已宕机，也可能是链接里的端口不对。",
)
NO_CONNECTION = Phrase(
    "I couldn't connect to {host}. If it opens for you, ask my operator to check my network.",
    "无法连接到 {host}。如果你能打开它，请让管理员检查我的网络。",
)
BAD_CERTIFICATE = Phrase(
    "I can't trust the TLS certificate of {host}: it has expired, is for another name or has an unknown issuer. "
    "The site has to fix that, unless it uses your own authority, which my operator can install.",
    "{host} 的 TLS 证书不可信：已过期、域名不符或签发机构未知。这需要网站修复；如果证书由你们自己的机构签发，"
    "可以请管理员安装根证书。",
)
TLS_FAILED = Phrase(
    "I couldn't set up a secure (TLS) connection with {host}. Check that the site serves https on that port.",
    "无法与 {host} 建立安全（TLS）连接。请确认网站在该端口上提供 https。",
)
PROXY_FAILED = Phrase(
    "My proxy didn't get me through to {host}. If the site is up, ask my operator to check PAPERROUTE_PROXY.",
    "我的代理没能连上 {host}。如果网站正常，请让管理员检查 PAPERROUTE_PROXY。",
)
HUNG_UP = Phrase(
    "{host} closed the connection without answering. It may be restarting, so it's worth trying again later.",
    "{host} 没有应答就断开了连接。它可能正在重启，可以稍后再试。",
)
GARBLED = Phrase(
    "The answer from {host} was cut short or garbled, so I didn't use it. It's worth trying again later.",
    "{host} 的响应不完整或已损坏，我没有采用。可以稍后再试。",
)
TIMED_OUT = Phrase(
    "{host} didn't deliver the page within {seconds} seconds. It may be overloaded, so it's worth trying again later.",
    "{host} 在 {seconds} 秒内没有返回完整页面。它可能过于繁忙，可以稍后再试。",
)

# The answer

TOO_LARGE = Phrase(
    "The page from {host} is over my limit of {megabytes} MB. Is there a smaller page or a feed I can use?",
    "{host} 的页面超过了 {megabytes} MB 的上限。有没有更小的页面或订阅源？",
)
REDIRECT_LOOP = Phrase(
    "{host} was still redirecting me after {limit} redirects. Send me the address where the page ends up for you.",
    "重定向 {limit} 次之后，{host} 仍在跳转。请把你最终打开的地址发给我。",
)
BAD_REDIRECT = Phrase(
    "{host} redirected me to an address that isn't valid. Send me the address where the page ends up for you.",
    "{host} 把我重定向到了一个无效的地址。请把你最终打开的地址发给我。",
)
LOGIN_NEEDED = Phrase(
    "{host} wants a login (HTTP 401). Send me a public link, or ask my operator to store a login for this site.",
    "{host} 需要登录（HTTP 401）。请发给我公开的链接，或让管理员为这个网站保存登录凭据。",
)
LOGIN_REFUSED = Phrase(
    "{host} didn't accept the login “{login}” (HTTP {status}). It may have expired; my operator can replace it.",
    "{host} 不接受登录凭据“{login}”（HTTP {status}）。它可能已过期，可以请管理员更换。",
)
FORBIDDEN = Phrase(
    "{host} refused me the page (HTTP {status}); it may keep bots out. If it has a feed or an API, send me that link.",
    "{host} 拒绝提供这个页面（HTTP {status}），可能是不允许机器人访问。如果它有订阅源或 API，请把链接发给我。",
)
NOT_FOUND = Phrase(
    "{host} has no page at that address (HTTP {status}). If it has moved, send me the new link.",
    "{host} 上没有这个页面（HTTP {status}）。如果它换了地址，请把新链接发给我。",
)
SLOW_DOWN = Phrase(
    "{host} asked me to slow down (HTTP 429). Checking less often should help.",
    "{host} 要求我放慢速度（HTTP 429）。降低检查频率应该会有帮助。",
)
SERVER_ERROR = Phrase(
    "{host} is having trouble of its own (HTTP {status}). That usually passes, so it's worth trying again later.",
    "{host} 自身出了故障（HTTP {status}）。这通常是暂时的，可以稍后再试。",
)
ODD_STATUS = Phrase(
    "{host} answered with HTTP {status} and no page. Check that the link opens in a browser.",
    "{host} 返回了 HTTP {status}，没有给出页面。请确认这个链接能在浏览器里打开。",
)

# The browser

NO_CHROMIUM = Phrase(
    "This page needs a browser, and I can't find Chromium. My operator can install it (apt install chromium, or "
    "uvx playwright install chromium), or set PAPERROUTE_CHROMIUM to the path of Chromium or Chrome.",
    "这个页面需要浏览器，但我找不到 Chromium。管理员可以安装它（apt install chromium 或 "
    "uvx playwright install chromium），或把 PAPERROUTE_CHROMIUM 设为 Chromium 或 Chrome 的路径。",
)
WRONG_CHROMIUM = Phrase(
    "This page needs a browser, and PAPERROUTE_CHROMIUM doesn't name a program that I can run. "
    "My operator can set it to the path of Chromium or Chrome, or unset it so that I look for one.",
    "这个页面需要浏览器，但 PAPERROUTE_CHROMIUM 指向的不是可以运行的程序。"
    "管理员可以把它设为 Chromium 或 Chrome 的路径，或者清空它，让我自己查找。",
)
CHROMIUM_FAILED = Phrase(
    "This page needs a browser, and Chromium wouldn't start. My operator will find the reason in my log.",
    "这个页面需要浏览器，但 Chromium 无法启动。管理员可以在我的日志里找到原因。",
)
BROWSER_FAILED = Phrase(
    "My browser couldn't show the page from {host}. If the site has a feed or an API, send me that link.",
    "我的浏览器无法显示 {host} 的页面。如果网站有订阅源或 API，请把链接发给我。",
)
BAD_SELECTOR = Phrase(
    "I was to wait for “{selector}”, which isn't a CSS selector that a browser knows. Please give me another.",
    "我本该等待“{selector}”出现，但浏览器不认识这个 CSS 选择器。请换一个。",
)
