/* Joins a server, and shoots at the nearest enemy until the server confirms a hit.
 *
 *   cc first_hit.c $(pkg-config --cflags --libs sortie) -lm -o first_hit
 *   ./first_hit 127.0.0.1:7777
 */
#include <math.h>
#include <sortie/sortie.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
static void wait_a_frame(void) {
    Sleep(16);
}
#else
#include <threads.h>
static void wait_a_frame(void) {
    thrd_sleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
}
#endif

enum { CAPACITY = 1024, MOST_FRAMES = 60 * 120 };

static sortie_input aim_at_nearest_enemy(const sortie_client* client, sortie_vec3 eye) {
    static sortie_entity entities[CAPACITY];
    const int count = sortie_get_entities(client, entities, CAPACITY, sizeof *entities);
    const float degrees = 57.29578F;
    sortie_input input = {0};
    float nearest = INFINITY;
    for (int i = 0; i < count && i < CAPACITY; ++i) {
        const sortie_entity* enemy = &entities[i];
        const float x = enemy->position.x - eye.x;
        const float z = enemy->position.z - eye.z;
        const float range = hypotf(x, z);
        if (enemy->team != SORTIE_TEAM_ENEMIES || range >= nearest) continue;
        nearest = range;
        input.yaw = degrees * atan2f(x, z);
        input.pitch = degrees * atan2f(enemy->position.y + enemy->size.y / 2 - eye.y, range);
        input.buttons = SORTIE_BUTTON_FIRE;
    }
    return input;
}

static int scored_a_hit(const sortie_client* client, const sortie_status* status) {
    static sortie_event events[CAPACITY];
    const int count = sortie_get_events(client, events, CAPACITY, sizeof *events);
    for (int i = 0; i < count && i < CAPACITY; ++i) {
        const sortie_event* event = &events[i];
        if (event->kind != SORTIE_EVENT_HIT || !status->agent || event->subject != status->agent)
            continue;
        printf("hit %u in the %s with a %s\n", event->object, event->text, event->name);
        return 1;
    }
    return 0;
}

static const char* play(sortie_client* client) {
    sortie_input input = {0};
    for (int frame = 0; frame < MOST_FRAMES; ++frame) {
        sortie_status status;
        if (sortie_update(client, &input, sizeof input) < 0 ||
            sortie_get_status(client, &status, sizeof status) < 0)
            return sortie_last_error();
        if (status.state == SORTIE_STATE_CLOSED) return status.why_closed;
        if (scored_a_hit(client, &status)) return NULL;
        input = aim_at_nearest_enemy(client, status.eye);
        wait_a_frame();
    }
    return "nothing was hit";
}

int main(int argc, char** argv) {
    const sortie_options options = {.address = argc > 1 ? argv[1] : "127.0.0.1:7777", .name = "C"};
    sortie_client* client = NULL;
    const int connected = sortie_connect(&options, sizeof options, &client) == SORTIE_OK;
    const char* failure = connected ? play(client) : sortie_last_error();
    if (failure) {
        fputs(failure, stderr);
        fputc('\n', stderr);
    }
    sortie_disconnect(client);
    return failure ? 1 : 0;
}
