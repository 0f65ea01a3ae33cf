#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shop.h"

#define BUCKETS 2048

static int rates[16];

struct order *load(int count) {
    struct order *orders = calloc(count, sizeof *orders);
    for (int i = 0; i < count; i++) {
        orders[i].id = i * 7 % 1201;
        orders[i].region = i % 16;
        for (int j = 0; j < LINES; j++) orders[i].cents[j] = i * j % 997;
    }
    return orders;
}

static int compute_rate(int region) {
    unsigned rate = region;
    for (int i = 0; i < 300; i++) rate = (rate * 31 + i) % 1009;
    return rate + 1;
}

static int tax_rate(int region) {
    if (rates[region]) return rates[region];
    int rate = compute_rate(region);
    rates[region] = rate;
    return rate;
}

unsigned long price(const struct order *order) {
    unsigned long sum = 0;
    const int *cents = order->cents;
    for (int i = 0; i < LINES; i++) {
        sum += cents[i] % 251;
    }
    return sum * tax_rate(order->region);
}

unsigned long label(const struct order *order) {
    char text[64];
    text[0] = 'A' + order->region;
    text[1] = 0;
    return strlen(text) + text[0];
}

unsigned long distinct(const struct order *orders, int count) {
    int heads[BUCKETS] = {0};
    int next[ORDERS + 1];
    unsigned long found = 0;
    for (int i = 0; i < count; i++) {
        int bucket = orders[i].id % BUCKETS;
        int at = heads[bucket];
        while (at && orders[at - 1].id != orders[i].id) at = next[at];
        if (at) continue;
        next[i + 1] = heads[bucket];
        heads[bucket] = i + 1;
        found++;
    }
    return found;
}

unsigned long checksum(const struct order *orders, int count) {
    unsigned long hash = 17;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < LINES; j++) {
            hash = (hash * 31 + orders[i].cents[j]) % 1000003;
        }
    }
    return hash;
}
