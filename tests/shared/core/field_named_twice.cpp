// This must not compile. The list is as long as the struct, so counting would not notice.
#include "shared/core/fields.hpp"

struct Pair {
    int first = 0;
    int second = 0;
};
SORTIE_FIELDS(Pair, first, first);
