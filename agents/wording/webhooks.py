"""What is said of a subscription's webhook. Its address may hold a secret, so only the host is named."""

from agents.wording import Phrase

SECRET = Phrase(
    "I sign each digest that {name} sends to its webhook on {host}, in the Standard Webhooks format. "
    "Give the receiver this secret, and keep it from everyone else: {secret}",
    "{name} 发往 {host} 上 webhook 的每份摘要，我都会按 Standard Webhooks 格式签名。"
    "请把这个密钥配置到接收端，不要告诉其他人：{secret}",
)

# Why a digest did not get there

BAD_ADDRESS = Phrase(
    "I can't use that address for a webhook. Give a whole https:// or http:// link, with no user name or password.",
    "这个地址不能用作 webhook。请给出以 https:// 或 http:// 开头的完整链接，其中不要带用户名或密码。",
)
PRIVATE_ADDRESS = Phrase(
    "{host} is a private or reserved address, so I send no webhook there. "
    "If I should, my operator can add it to PAPERROUTE_ALLOW_HOSTS.",
    "{host} 是内网或保留地址，我不会向它发送 webhook。如果确实需要，管理员可以把它加入 PAPERROUTE_ALLOW_HOSTS。",
)
TIMED_OUT = Phrase("{host} didn't answer within {seconds} seconds.", "{host} 在 {seconds} 秒内没有应答。")
GONE = Phrase("{host} says that the webhook is gone (HTTP 410).", "{host} 表示这个 webhook 已不存在（HTTP 410）。")
REDIRECTED = Phrase(
    "{host} answered with a redirect (HTTP {status}), which I don't follow. Give me the address that it leads to.",
    "{host} 返回了重定向（HTTP {status}），我不会跟随。请把它指向的地址告诉我。",
)
NOT_AUTHORISED = Phrase(
    "{host} turned the digest away (HTTP {status}). Check that the receiver has the current secret.",
    "{host} 拒收了摘要（HTTP {status}）。请确认接收端用的是当前的密钥。",
)
NOT_ACCEPTED = Phrase("{host} answered with HTTP {status}.", "{host} 返回了 HTTP {status}。")
SET_ASIDE = Phrase(
    "The webhook has refused an earlier digest, so this one waits behind it.",
    "这个 webhook 拒收了之前的摘要，这一份排在它后面等待。",
)

# Notices

FAILING = Phrase(
    "The webhook of {name} keeps failing. {reason} Digests still come here. I'm keeping the webhook's copies, "
    "will go on trying, and will say when it works again.",
    "{name} 的 webhook 一直发送失败。{reason}摘要仍会发到这里。发给 webhook 的那份我会保留并继续重试，恢复后会告诉你。",
)
REFUSED = Phrase(
    "I've stopped sending to the webhook of {name}. {reason} Digests still come here, and I'm keeping the webhook's "
    "copies. Give me another address for it or, once this one is fixed, say: resume {name}.",
    "我已停止向 {name} 的 webhook 发送。{reason}摘要仍会发到这里，发给 webhook 的那份我会保留。"
    "请给我另一个地址，或在解决后回复：恢复 {name}。",
)
FULL = Phrase(
    "{limit} digests of {name} are waiting for its webhook, which is all that I keep. "
    "Until it takes them, newer digests come only here.",
    "{name} 已有 {limit} 份摘要在等待发往 webhook，达到了保留上限。在它接收之前，新的摘要只会发到这里。",
)
RECOVERED = Phrase(
    "The webhook of {name} works again. I'm sending it what I kept, in order.",
    "{name} 的 webhook 已恢复。我正在按顺序补发保留的摘要。",
)
SECRET_UNSENT = Phrase(
    "I can't send its owner the webhook's secret. The operator can print it with: paperroute webhook {name}",
    "我无法把 webhook 密钥私信给所有者。运维人员可以运行：paperroute webhook {name}",
)
