"""What the model has done, has failed to do, and has cost."""

from agents.wording import Phrase

VERBATIM = Phrase("{text}", "{text}")
PLAIN_ROWS = Phrase(
    "These are the plain rows, without the model's judgement. {reason}", "以下是未经模型处理的原始条目。{reason}"
)
INTERPRETED = Phrase(
    "With the model's help, I read “{words}” as: {meaning}.", "借助模型，我把“{words}”理解为：{meaning}。"
)
PLAN_DROPPED = Phrase(
    "The model proposed further stages, which I have left out. {reason}", "模型建议增加一些步骤，但我没有采用。{reason}"
)
ALTERS_ROWS = Phrase(
    "Its transform changed the rows, or added nothing to them.", "它的转换代码改动了原有内容，或没有增加任何内容。"
)
QUESTIONS_NEED_A_MODEL = Phrase(
    "Answering questions takes a model, and none is set (PAPERROUTE_MODEL). Without one I can still tell you why "
    "something wasn't posted, and take changes such as “only the top 3”. Say: help.",
    "回答问题需要模型，而目前没有配置（PAPERROUTE_MODEL）。没有模型时，我仍可以解释某条内容为什么没发，"
    "或接受“只要前3条”这样的修改。可以说：帮助。",
)
NO_ANSWER = Phrase("I can't answer that. {reason}", "我无法回答。{reason}")

TOKENS = Phrase("{tokens:,} tokens", "{tokens:,} 个 token")
TOKENS_AND_COST = Phrase("{tokens:,} tokens, costing {cost:.4f}", "{tokens:,} 个 token，费用 {cost:.4f}")
PER_RUN = Phrase("about {amount} for each run whose rows have changed", "内容有变化时，每次约 {amount}")
PER_RUN_UNKNOWN = Phrase("one call for each run whose rows have changed", "内容有变化时，每次调用一次模型")
NO_COST = Phrase("none; checks call no model", "无，检查时不调用模型")
NO_MODEL = Phrase("No model is set, so nothing is spent.", "没有配置模型，因此没有任何费用。")
SPENT_BY = Phrase("{name}, in all", "{name} 累计")
SPENT_TODAY = Phrase("This workspace today (UTC)", "本工作区今日（UTC）")
DAILY_BUDGET = Phrase("Daily budget", "每日预算")
SAW_ONLY = Phrase("The model was shown only the first {count} rows.", "模型只看到了前 {count} 条。")
