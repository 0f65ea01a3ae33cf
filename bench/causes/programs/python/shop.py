import functools


def load(count):
    return [
        {"id": i * 7 % 1201, "region": i % 16, "cents": [i * j % 997 for j in range(24)]}
        for i in range(count)
    ]


@functools.lru_cache(maxsize=None)
def tax_rate(region):
    rate = region
    for i in range(80):
        rate = (rate * 31 + i) % 1009
    return rate


def price(order):
    subtotal = 0
    cents = order["cents"]
    for amount in cents:
        subtotal += amount % 251
    return subtotal * tax_rate(order["region"])


def label(order):
    prefix = "order-"
    return prefix + str(order["id"])


def distinct(orders):
    seen = set()
    repeats = 0
    for order in orders:
        if order["id"] in seen:
            repeats += 1
            continue
        seen.add(order["id"])
    return len(orders) - repeats


def checksum(orders):
    digest = 17
    for order in orders:
        for amount in order["cents"]:
            digest = (digest * 31 + amount) % 1000003
    return digest
