#define ORDERS 1500
#define LINES 48

struct order {
    int id;
    int region;
    int cents[LINES];
};

struct order *load(int count);
unsigned long price(const struct order *order);
unsigned long label(const struct order *order);
unsigned long distinct(const struct order *orders, int count);
unsigned long checksum(const struct order *orders, int count);
