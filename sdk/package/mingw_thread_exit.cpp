// When a thread ends, MinGW's GCC frees its thread_local objects before it runs their destructors.
// Both are done through POSIX keys, in the order in which the keys were made. This stands in for
// the runtime's list of destructors, with a key that is made as the library loads, and so is first.

#include <memory>
#include <new>

#include <pthread.h>

namespace {

struct Pending {
    void (*destroy)(void*);
    void* object;
    Pending* earlier;
};

void destroy_all(void* latest) {
    while (const std::unique_ptr<Pending> pending{static_cast<Pending*>(latest)}) {
        pending->destroy(pending->object);
        latest = pending->earlier;
    }
}

const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, destroy_all);
    return made;
}();

}  // namespace

extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* /*library*/) {
    auto* const earlier = static_cast<Pending*>(pthread_getspecific(key));
    auto* const pending = new (std::nothrow) Pending{destroy, object, earlier};
    return pending ? pthread_setspecific(key, pending) : -1;
}
