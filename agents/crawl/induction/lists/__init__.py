"""Propose code for the lists and tables of an HTML page."""

from collections import Counter

from agents.crawl.induction.code import Call
from agents.crawl.induction.proposal import Proposal
from agents.crawl.page import Page
from agents.crawl.page.fields import Field
from agents.crawl.target import Target


def propose(page: Page, target: Target) -> list[Proposal]:
    classes = Counter(
        f"{node.tag}.{name}"
        for node in page.tree.css("[class]:has(a[href])")
        for name in (node.attributes["class"] or "").split()[:1]
        if name.isidentifier()
    )
    proposals = []
    for selector, count in classes.most_common(3):
        call = Call("rows", (selector,), {"title": Field("text", "a"), "link": Field("link", "a")})
        proposals.append(Proposal(call.code, call.run(page), count / (count + 3), target.fields, "list", selector))
    return proposals
