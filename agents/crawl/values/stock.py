"""Whether stock wording says that a thing can be bought now."""

import re
from collections.abc import Iterable

DISABLED = "(disabled)"  # follows the words of a button that cannot be pressed

# Tried first, because most of these contain a word of _AVAILABLE. What can only be pre-ordered is not in stock.
_UNAVAILABLE = re.compile(
    r"out[ _-]?of[ _-]?stock|sold[ _-]?out|unavailable|discontinued|back[ -]?order|pre[ -]?(?:order|sale)|coming soon|"
    r"\b(?:not|no longer|isn['’]t)(?: \w+){0,2} (?:available|in stock)|\bno stock|"
    r"\b(?:none|0) (?:left|in stock|available)|"
    r"(?:notify|e-?mail|tell|alert) me|when (?:it(?: is|['’]s) )?(?:back|available|in stock)|(?:stock|available) soon|"
    r"\bstock: ?(?:0|no)\b|waitlist|awaiting stock|"
    r"ausverkauft|vergriffen|nicht(?: \w+){0,2} (?:verfügbar|lieferbar|vorrätig|auf lager|erhältlich)|vorbestell|"
    r"bald (?:wieder )?(?:verfügbar|lieferbar)|"
    r"rupture|épuisé|indisponib|(?:non|pas|plus|bientôt) (?:disponible|en stock)|hors stock|précommande|"
    r"agotad[oa]|sin (?:stock|existencias)|fuera de stock|no (?:está )?disponible|no hay (?:stock|existencias)|"
    r"esaurit[oa]|"
    r"non (?:è |più )?disponibile|esgotad[oa]|indisponível|não disponível|(?:sem|fora de) (?:estoque|stock)|"
    r"uitverkocht|niet(?: \w+)? (?:op voorraad|leverbaar|beschikbaar)|slutsåld|slut i lager|(?:ej|inte) i lager|"
    r"udsolgt|utsolgt|ikke på lager|loppuunmyyty|ei varastossa|"
    r"niedostępn|brak (?:w magazynie|na stanie|towaru)|wyprzedan|"
    r"vyprodáno|není skladem|nedostupn|elfogyott|nincs (?:raktáron|készleten)|stoc epuizat|tükendi|stokta yok|"
    r"нет в наличии|нет на складе|под заказ|распродан|немає в наявності|hết hàng|"
    r"[缺无無没断][货貨]|没有货|售[罄完]|[卖賣][完光]|下架|到[货貨]通知|[预預][售订購]|库存不足|[无無][库庫]存|"
    r"在庫切れ|在庫なし|売り切れ|品切れ|품절"
)
_PLAINLY_OF_STOCK = re.compile(r"(?i)(?:in|of) stock|sold out|[有缺无]货|售罄")
_AVAILABLE = re.compile(
    r"\bin[ _-]?stock|\bavailable\b(?! (?:in|colou?rs|sizes|options|from|on|with)\b)|"
    r"limited ?availability|(?:low|limited)(?: in| on)? stock|onlineonly|instoreonly|"
    r"\b(?:\d+|few) (?:\w+ )?(?:left|remaining)|\bstock: ?[1-9]|add to (?:cart|basket|bag|trolley)|buy (?:it )?now|"
    r"ready to ship|ships (?:today|in|within)|"
    r"auf lager|\b(?:lieferbar|verfügbar|vorrätig|lagernd|versandfertig)\b|in den (?:warenkorb|einkaufswagen)|"
    r"en stock|\bdisponib(?:les?|ile|ili|il)\b|ajouter au panier|hay existencias|"
    r"(?:añadir|agregar) a(?:l| la) (?:carrito|cesta)|"
    r"aggiungi al carrello|disponibilità immediata|em (?:estoque|stock)|disponível|adicionar ao carrinho|"
    r"op voorraad|leverbaar|in winkelwagen|\bi lager|på lager|varastossa|\bdostępn[ya]\b|w magazynie|do koszyka|"
    r"skladem|skladom|raktáron|készleten|[îi]n stoc\b|stokta|sepete ekle|в наличии|в корзину|в наявності|còn hàng|"
    r"[有现現][货貨]|[库庫]存充足|有[库庫]存|[仅僅]剩|加入[购購]物[车車]|立即[购購][买買]|在庫あり"
)
BARE_ANSWERS = {"true": True, "yes": True, "false": False, "no": False, "0": False}


def in_stock(text: str) -> bool | None:
    """Reads shop wording and schema.org availability. None if the text says nothing of stock."""
    stated, bare = _stated(text), text.casefold().strip()
    return BARE_ANSWERS.get(bare, True if bare.isdecimal() else None) if stated is None else stated


def stock_on_page(lines: Iterable[str]) -> bool | None:
    """The product comes before other products, but after banners such as "Coming soon" or "Delivery available"."""
    plainest_first = sorted(lines, key=lambda line: not _PLAINLY_OF_STOCK.search(line))
    return next((stated for stated in map(_stated, plainest_first) if stated is not None), None)


def _stated(text: str) -> bool | None:
    text = " ".join(text.casefold().split())
    if _UNAVAILABLE.search(text) or text.endswith(DISABLED):
        return False
    return True if _AVAILABLE.search(text) else None
