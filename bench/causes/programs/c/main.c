#include <stdio.h>
#include <stdlib.h>

#include "shop.h"

static unsigned long settle(struct order *orders, int count) {
    unsigned long total = 0;
    for (int i = 0; i < count; i++) {
        total += price(&orders[i]);
        total += label(&orders[i]);
    }
    total += distinct(orders, count);
    total += checksum(orders, count);
    return total;
}

int main(int argc, char **argv) {
    int days = argc > 1 ? atoi(argv[1]) : 10;
    struct order *orders = load(ORDERS);
    unsigned long total = 0;
    for (int day = 0; day < days; day++) {
        total += settle(orders, ORDERS);
    }
    printf("%lu\n", total);
    return 0;
}
