/* Plays as a game would, on a thread that ends before the process does, and prints what happened.
 *
 *   player join ADDRESS SECONDS
 *   player host TEMPLATE SECONDS     Plays offline, as fast as it can.
 *   player listen ADDRESS SECONDS    Hosts the pack in a folder, and waits for another player.
 */
#include <math.h>
#include <pthread.h>
#include <sortie/sortie.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CAPACITY = 1024, FRAME_RATE = 60, SPARE_SECONDS = 120 };

static void check(int32_t result) {
    if (result >= 0) return;
    fprintf(stderr, "%s\n", sortie_last_error());
    exit(1);
}

static void wait_a_frame(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / FRAME_RATE}, NULL);
}

/* It runs in circles, jumps and dashes, and shoots at the nearest enemy. */
static sortie_input choose_input(const sortie_client* client, sortie_vec3 eye, int frame) {
    static sortie_entity entities[CAPACITY];
    const int count = sortie_get_entities(client, entities, CAPACITY, sizeof *entities);
    const float degrees = 57.29578F;
    sortie_input input = {.move_x = cosf((float)frame / 50), .move_z = sinf((float)frame / 50)};
    if (frame % 130 < 5) input.buttons |= SORTIE_BUTTON_JUMP;
    if (frame % 310 < 5) input.buttons |= SORTIE_BUTTON_DASH;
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
        input.buttons |= SORTIE_BUTTON_FIRE;
    }
    return input;
}

static int own_hits(const sortie_client* client, uint32_t agent) {
    static sortie_event events[CAPACITY];
    const int count = sortie_get_events(client, events, CAPACITY, sizeof *events);
    int hits = 0;
    for (int i = 0; i < count && i < CAPACITY; ++i)
        hits += agent && events[i].kind == SORTIE_EVENT_HIT && events[i].subject == agent;
    return hits;
}

static void play(const sortie_options* options, int own_clock, int seconds) {
    sortie_client* client = NULL;
    check(sortie_connect(options, sizeof *options, &client));
    sortie_input input = {0};
    sortie_status status = {0};
    double played = 0;
    float metres = 0;
    int hits = 0;
    int most_players = 0;
    for (int frame = 0; played < seconds && frame < (seconds + SPARE_SECONDS) * FRAME_RATE;
         ++frame) {
        const sortie_status before = status;
        if (own_clock) check(sortie_host_advance(options->host, 1.0 / FRAME_RATE));
        check(sortie_update(client, &input, sizeof input));
        check(sortie_get_status(client, &status, sizeof status));
        if (status.state == SORTIE_STATE_CLOSED) break;
        if (status.agent && status.agent == before.agent && status.round == before.round) {
            played += (double)(status.tick - before.tick) / status.tick_rate;
            metres += hypotf(status.eye.x - before.eye.x, status.eye.z - before.eye.z);
        }
        hits += own_hits(client, status.agent);
        sortie_host_status hosted = {0};
        if (options->host) check(sortie_host_get_status(options->host, &hosted, sizeof hosted));
        if (hosted.players > most_players) most_players = hosted.players;
        input = choose_input(client, status.eye, frame);
        if (!own_clock || status.state != SORTIE_STATE_PLAYING) wait_a_frame();
    }
    fputs(status.why_closed, stderr);
    printf("{\"seconds\": %.1f, \"metres\": %.0f, \"hits\": %d, ", played, metres, hits);
    printf("\"corrections\": %u, \"most_players\": %d}\n", status.corrections, most_players);
    sortie_disconnect(client);
}

static void wait_for_a_guest(sortie_host* host) {
    sortie_host_status status;
    check(sortie_host_get_status(host, &status, sizeof status));
    fprintf(stderr, "port %d\n", status.port);
    fflush(stderr);
    for (int frame = 0; status.players == 0 && frame < SPARE_SECONDS * FRAME_RATE; ++frame) {
        wait_a_frame();
        check(sortie_host_get_status(host, &status, sizeof status));
    }
}

static void* run(void* argv) {
    char** arguments = argv;
    sortie_options options = {.name = "player"};
    /* No one code page of Windows has all the letters of these folders' names. */
    sortie_host_options hosting = {.replay_folder = "répétitions 録画", .seed = 1};
    if (strcmp(arguments[1], "join") == 0) {
        options.address = arguments[2];
    } else if (strcmp(arguments[1], "host") == 0) {
        hosting.pack_template = arguments[2];
        hosting.bots = 4;
        hosting.own_clock = 1;
        check(sortie_host_open(&hosting, sizeof hosting, &options.host));
    } else {
        hosting.pack_folder = "règles 規則";
        hosting.listen = arguments[2];
        check(sortie_host_open(&hosting, sizeof hosting, &options.host));
        wait_for_a_guest(options.host);
    }
    play(&options, hosting.own_clock, atoi(arguments[3]));
    sortie_host_close(options.host);
    return NULL;
}

int main(int argc, char** argv) {
    pthread_t thread;
    return argc < 4 || pthread_create(&thread, NULL, run, argv) || pthread_join(thread, NULL);
}
