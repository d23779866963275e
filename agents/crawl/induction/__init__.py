"""Write crawl code for a page with no model: each proposer offers what it sees, and the best offer comes first."""

from agents.crawl.induction import data, lists, prose, single
from agents.crawl.induction.proposal import Proposal
from agents.crawl.page import Page
from agents.crawl.target import Target


def propose(page: Page, target: Target) -> list[Proposal]:
    """Ways to read the page, best first, no two with the same rows."""
    proposals = [proposal for proposer in (lists, data, single, prose) for proposal in proposer.propose(page, target)]
    return sorted(proposals, key=lambda proposal: -proposal.score)[target.skip :]
