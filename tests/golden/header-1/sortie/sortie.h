/* Sortie's client, for any engine that can call C.
 *
 * Metres, seconds and degrees. Y is up, and the axes are right-handed. A yaw of 0 looks along +Z
 * and 90 along +X; a positive pitch looks up. Text is UTF-8, and no text that is given out is null.
 *
 * Compatibility: a function, field or constant is never removed, moved or given a new meaning.
 * Structs grow at the end, and every call is told the size of the caller's. A field that one side
 * lacks counts as zero. Ignore a kind, action or flag that you do not know.
 *
 * Use a client from one thread at a time. The library starts no thread and calls nothing back.
 */
#ifndef SORTIE_SORTIE_H
#define SORTIE_SORTIE_H

#include <stdint.h>

#if defined(_WIN32) && defined(SORTIE_EXPORTING)
#define SORTIE_API __declspec(dllexport)
#else
#define SORTIE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* It rises whenever something is added to this header. */
#define SORTIE_API_VERSION 1

/* What a call returns. After a negative one, sortie_last_error() gives the cause. */
enum {
    SORTIE_OK = 0,
    SORTIE_ERROR_ARGUMENT = -1, /* Also an address that cannot be found, or a socket not had. */
    SORTIE_ERROR_INTERNAL = -2
};

enum {
    SORTIE_STATE_CONNECTING = 0,
    SORTIE_STATE_LOADING = 1, /* Also between two rounds. */
    SORTIE_STATE_PLAYING = 2,
    SORTIE_STATE_CLOSED = 3
};

enum {
    SORTIE_BUTTON_FIRE = 1 << 0,
    SORTIE_BUTTON_JUMP = 1 << 1,
    SORTIE_BUTTON_DASH = 1 << 2,
    SORTIE_BUTTON_CROUCH = 1 << 3,
    SORTIE_BUTTON_SPRINT = 1 << 4,
    SORTIE_BUTTON_RELOAD = 1 << 5,
    SORTIE_BUTTON_SWAP_PROJECTILE = 1 << 6,
    SORTIE_BUTTON_DROP = 1 << 7,
    SORTIE_BUTTON_SCOPE = 1 << 8,
    SORTIE_BUTTON_LIGHT = 1 << 9,
    SORTIE_BUTTON_LOCK_ON = 1 << 10,
    SORTIE_BUTTON_MELEE = 1 << 11,
    SORTIE_BUTTON_BLOCK = 1 << 12,
    SORTIE_BUTTON_USE = 1 << 13,
    SORTIE_BUTTON_PROCEED = 1 << 14 /* Ends a narration. */
};

enum { SORTIE_TEAM_WORLD = 0, SORTIE_TEAM_PLAYERS = 1, SORTIE_TEAM_ENEMIES = 2 };

enum { SORTIE_OUTCOME_RUNNING = 0, SORTIE_OUTCOME_WON = 1, SORTIE_OUTCOME_LOST = 2 };

enum {
    SORTIE_ENTITY_AGENT = 1,
    SORTIE_ENTITY_PROP = 2,
    SORTIE_ENTITY_FIRE = 3, /* It has the id of what burns, if anything does. */
    SORTIE_ENTITY_SCENERY = 4,
    SORTIE_ENTITY_PICKUP = 5,
    SORTIE_ENTITY_USABLE = 6,
    SORTIE_ENTITY_DOOR = 7 /* Its id is its number in the level, and its definition its name. */
};

enum {
    SORTIE_ACTION_NONE = 0,
    SORTIE_ACTION_FIRING = 1,
    SORTIE_ACTION_SWITCHING = 2,
    SORTIE_ACTION_RELOADING = 3,
    SORTIE_ACTION_MELEE = 4,
    SORTIE_ACTION_BLOCKING = 5,
    SORTIE_ACTION_DASHING = 6,
    SORTIE_ACTION_CLIMBING = 7,
    SORTIE_ACTION_TAKEDOWN = 8,
    SORTIE_ACTION_CARRYING = 9,
    SORTIE_ACTION_TELLING = 10,
    SORTIE_ACTION_CASTING = 11
};

enum {
    SORTIE_FLAG_OWN = 1 << 0, /* This client's agent, or its shot. */
    SORTIE_FLAG_AIRBORNE = 1 << 1,
    SORTIE_FLAG_CROUCHING = 1 << 2,
    SORTIE_FLAG_SPRINTING = 1 << 3,
    SORTIE_FLAG_SCOPED = 1 << 4,
    SORTIE_FLAG_LIT = 1 << 5,
    SORTIE_FLAG_DOWNED = 1 << 6,
    SORTIE_FLAG_TRAPPED = 1 << 7,
    SORTIE_FLAG_STUNNED = 1 << 8,
    SORTIE_FLAG_BURNING = 1 << 9,
    SORTIE_FLAG_SUSPICIOUS = 1 << 10,
    SORTIE_FLAG_ALERT = 1 << 11,
    SORTIE_FLAG_SEARCHING = 1 << 12,
    SORTIE_FLAG_READY = 1 << 13, /* A usable. */
    SORTIE_FLAG_SHUT = 1 << 14   /* A door. */
};

/* Beside each, the fields of sortie_event that it fills. */
enum {
    SORTIE_EVENT_SHOT = 1,         /* subject fired name, a projectile, from position */
    SORTIE_EVENT_HIT = 2,          /* The server's word: subject's name hit object at position;
                                      text is the zone. subject is 0 if the launch was not heard. */
    SORTIE_EVENT_IMPACT = 3,       /* As drawn: subject's name ended at position, on object or 0 */
    SORTIE_EVENT_DEATH = 4,        /* subject killed object, a name; text is the cause */
    SORTIE_EVENT_TELL = 5,         /* subject will use the ability name on object in value seconds */
    SORTIE_EVENT_CUE = 6,          /* name, such as "explosion"; subject, object, position */
    SORTIE_EVENT_IGNITION = 7,     /* subject set object alight */
    SORTIE_EVENT_WAVE = 8,         /* The encounter subject sent value enemies */
    SORTIE_EVENT_NARRATION = 9,    /* name and text, for value seconds */
    SORTIE_EVENT_HINT = 10,        /* name and text, for this player */
    SORTIE_EVENT_ANNOUNCEMENT = 11 /* text, from the server's operator */
};

typedef struct sortie_client sortie_client;

typedef struct sortie_vec3 {
    float x, y, z;
} sortie_vec3;

typedef struct sortie_quat {
    float x, y, z, w;
} sortie_quat;

/* Any pointer but `address` may be null. None is kept. */
typedef struct sortie_options {
    const char* address; /* "host:port" */
    const char* name;
    const char* password;
    const char* token;
    const char* match;
    const uint8_t* server_key; /* 32 bytes. With it, secrets go to that server alone. */
    const uint8_t* ticket;     /* 16 bytes from sortie_status, to take a seat back. */
    int32_t spectator;
    float added_latency_ms; /* For testing: added to the round trip, up to 5000. */
} sortie_options;

typedef struct sortie_input {
    float move_x, move_z; /* In world axes. Length 1 is full speed. */
    float yaw, pitch;
    uint32_t buttons;    /* Those that are held. */
    int32_t weapon_slot; /* 0 to 3. */
    /* If not 0, yaw and pitch are a camera's, and the agent aims along stick_direction on its
     * screen: 0 is up, and 90 right. */
    int32_t twin_stick;
    float stick_direction;
} sortie_input;

typedef struct sortie_status {
    int64_t tick;           /* Of the newest snapshot. */
    const char* why_closed; /* One line for the player. */
    const char* level;      /* Its name in the pack. */
    const char* objective;  /* Its text. */
    const char* narration;  /* The text of the one that is running. */
    const char* weapon;
    int32_t state;
    uint32_t round; /* 0 before the first. When it changes, the level was built anew. */
    int32_t seat;   /* -1 for a spectator. */
    uint32_t agent; /* 0 while there is none. */
    int32_t tick_rate;
    int32_t outcome;
    int32_t in_combat;
    int32_t respawns_left;
    float round_trip_ms;
    float health, max_health;
    float stamina, max_stamina;
    int32_t weapon_slot;
    int32_t loaded;  /* -1 if it never needs reloading. */
    int32_t reserve; /* -1 if it never runs out. */
    sortie_vec3 eye; /* Where a first-person camera goes. */
    uint32_t aimed_at; /* The agent under the crosshair, or 0. */
    int32_t has_waypoint;
    sortie_vec3 waypoint;
    uint8_t ticket[16];
} sortie_status;

typedef struct sortie_entity {
    const char* definition; /* Its name in the pack. */
    const char* weapon;
    int32_t kind;
    uint32_t id;          /* With the kind, it is unique for the round. */
    sortie_vec3 position; /* Of its foot; of a prop, a pickup or a fire, its centre. */
    sortie_quat rotation; /* From its own axes, in which +Z is forward. */
    sortie_vec3 size;     /* Of the box round it, in its own axes. Zero if it has no body. */
    sortie_vec3 velocity;
    float yaw, pitch; /* Of an agent's aim. */
    uint32_t flags;
    int32_t team;
    int32_t seat; /* -1 if it is no player. */
    int32_t action;
    float phase;     /* The share of the action that is done, from 0 to 1. */
    float health;    /* From 0 to 1. */
    float suspicion; /* From 0 to 1, until it is alert. */
    uint32_t broken_parts; /* A bit for each, in the order of its definition. */
    uint32_t carrier;      /* Of a prop. */
} sortie_entity;

typedef struct sortie_projectile {
    /* The same for all its flight, whether or not the server has confirmed it. */
    uint64_t key;
    const char* definition;
    sortie_vec3 position;
    sortie_vec3 velocity; /* For one that steers or follows a script, as it was launched. */
    float radius;
    float age;
    uint32_t owner;
    int32_t team;
    uint32_t flags;
} sortie_projectile;

typedef struct sortie_event {
    int64_t tick;
    const char* name;
    const char* text;
    int32_t kind;
    uint32_t subject;
    uint32_t object;
    sortie_vec3 position;
    float value;
} sortie_event;

/* The library's SORTIE_API_VERSION. */
SORTIE_API uint32_t sortie_api_version(void);
/* A server takes only clients with the same rules version as its own. */
SORTIE_API uint32_t sortie_rules_version(void);
/* The cause of this thread's last failure. It lasts until the next. */
SORTIE_API const char* sortie_last_error(void);

/* Makes a client, which joins over the following updates. It blocks only to look up a host name. */
SORTIE_API int32_t sortie_connect(const sortie_options* options, uint32_t size,
                                  sortie_client** client);
/* Tells the server, and frees the client. Null is allowed. */
SORTIE_API void sortie_disconnect(sortie_client* client);

/* Call it once in every frame. It reads the socket, runs the ticks that are due, and sends. What
 * the calls below give, text included, stays the same until the next update. */
SORTIE_API int32_t sortie_update(sortie_client* client, const sortie_input* input, uint32_t size);

SORTIE_API int32_t sortie_get_status(const sortie_client* client, sortie_status* status,
                                     uint32_t size);

/* Each fills at most `capacity` items of `size` bytes, and returns how many there are in all. */
SORTIE_API int32_t sortie_get_entities(const sortie_client* client, sortie_entity* items,
                                       uint32_t capacity, uint32_t size);
SORTIE_API int32_t sortie_get_projectiles(const sortie_client* client, sortie_projectile* items,
                                          uint32_t capacity, uint32_t size);
/* Those of the last update: the first 65,536, in the order of their ticks. */
SORTIE_API int32_t sortie_get_events(const sortie_client* client, sortie_event* items,
                                     uint32_t capacity, uint32_t size);

#ifdef __cplusplus
}
#endif

#endif
