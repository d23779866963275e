"""What the model has done, has failed to do, and has cost."""

from agents.wording import Phrase

VERBATIM = Phrase("{text}")
PLAIN_ROWS = Phrase("These are the plain rows, without the model's judgement. {reason}")
INTERPRETED = Phrase("With the model's help, I read “{words}” as: {meaning}.")
OVERRULED = Phrase("Without the model, I would have read: {meaning}.")
UNCLEAR_SCHEDULE = Phrase(
    "I can't make one schedule of “{words}”. When should I check? Name the days and a time, or how often."
)
THINKING = Phrase("The model is reading your message…")
PLAN_DROPPED = Phrase("The model proposed further stages, which I have left out. {reason}")
ALTERS_ROWS = Phrase("Its transform changed the rows, or added nothing to them.")
QUESTIONS_NEED_A_MODEL = Phrase(
    "Answering questions takes a model, and none is set (PAPERROUTE_MODEL). Without one I can still tell you why "
    "something wasn't posted, and take changes such as “only the top 3”. Say: help."
)
NO_ANSWER = Phrase("I can't answer that. {reason}")

TOKENS = Phrase("{tokens:,} tokens")
TOKENS_AND_COST = Phrase("{tokens:,} tokens, costing {cost:.4f}")
PER_RUN = Phrase("about {amount} for each run whose rows have changed")
PER_RUN_UNKNOWN = Phrase("one call for each run whose rows have changed")
NO_COST = Phrase("none; checks call no model")
NO_MODEL = Phrase("No model is set, so nothing is spent.")
SPENT_BY = Phrase("{name}, in all")
SPENT_TODAY = Phrase("This workspace today (UTC)")
DAILY_BUDGET = Phrase("Daily budget")
SAW_ONLY = Phrase("The model was shown only the first {count} rows.")
