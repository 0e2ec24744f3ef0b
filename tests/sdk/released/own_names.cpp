// A client's own names must not meet those that only the simulation had.
#include "shared/client/udp_client.hpp"

using namespace sortie;

struct Scene {};
struct Frame {};
struct Arena {};

static_assert(sizeof(Scene) + sizeof(Frame) + sizeof(Arena) == 3);
