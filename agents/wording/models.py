"""Why the model gave no answer."""

from agents.wording import Phrase

BUDGET = Phrase(
    "The model budget is used up. Wait for it to renew, or ask whoever runs me to raise it.",
    "模型预算已用完。请等待预算恢复，或请管理员调高预算。",
)
QUOTA = Phrase(
    "The model provider's account is out of credit. Ask whoever runs me to top it up.",
    "模型服务的账户余额不足，请管理员充值。",
)
REJECTED = Phrase(
    "The model server turned the request down. Ask whoever runs me to check the model's name, key and address.",
    "模型服务拒绝了请求，请管理员检查模型名称、密钥和地址。",
)
UNAVAILABLE = Phrase(
    "The model server is busy or can't be reached. Try again in a while.",
    "模型服务繁忙或无法连接，请稍后再试。",
)
TIMEOUT = Phrase("The model didn't answer in time. Try again in a while.", "模型没有及时回答，请稍后再试。")
TOO_LONG = Phrase(
    "That is more text than the model can read at once. Try it with less.",
    "内容超出了模型一次能读的长度，请减少后再试。",
)
REFUSED = Phrase("The model declined to answer. Try other words.", "模型拒绝回答，请换个说法再试。")
CUT_OFF = Phrase("The model's answer was cut off. Try asking for less.", "模型的回答被截断了，请少要一些内容再试。")
INVALID = Phrase(
    "The model gave no answer that I could use. Try other words, or a stronger model.",
    "模型没有给出可用的回答，请换个说法，或改用更强的模型。",
)
