"""Write crawl code for a page with no model: each proposer offers what it sees, and the best offer comes first."""

from agents.crawl.induction import lists
from agents.crawl.induction.proposal import Proposal
from agents.crawl.page import Page
from agents.crawl.target import Target


def propose(page: Page, target: Target) -> list[Proposal]:
    """Ways to read the page, best first, no two with the same rows."""
    return sorted(lists.propose(page, target), key=lambda proposal: -proposal.score)[target.skip :]
