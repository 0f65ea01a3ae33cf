from shop import checksum, distinct, label, load, price


def settle(orders):
    total = 0
    for order in orders:
        total += price(order)
        total += len(label(order))
    total += distinct(orders)
    total += checksum(orders)
    return total


def main():
    orders = load(1500)
    total = 0
    for _ in range(80):
        total += settle(orders)
    print(total)


main()
