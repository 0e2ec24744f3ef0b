/* Sortie for any engine that can call C: a client, a host for matches, and a player of replays.
 *
 * Metres, seconds and degrees. Y is up, and the axes are right-handed. A yaw of 0 looks along +Z
 * and 90 along +X; a positive pitch looks up. Text is UTF-8, and no text that is given out is null.
 *
 * Compatibility: a function, field or constant is never removed, moved or given a new meaning.
 * Structs grow at the end, and every call is told the size of the caller's. A field that one side
 * lacks counts as zero. Ignore a kind, action or flag that you do not know.
 *
 * Use a client or a host from one thread at a time, except where a call says otherwise. The library
 * calls nothing back. It starts threads to open assets, to keep a connection and to host a match.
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
#define SORTIE_API_VERSION 2

enum { SORTIE_MAX_DATAGRAM_BYTES = 1200 };

/* What a call returns. After a negative one, sortie_last_error() gives the cause. */
enum {
    SORTIE_OK = 0,
    SORTIE_ERROR_ARGUMENT = -1, /* Also an address that cannot be found, or a socket not had. */
    SORTIE_ERROR_INTERNAL = -2,
    SORTIE_ERROR_STATE = -3 /* The call cannot be answered now, as when the client is not playing. */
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

enum { SORTIE_ASSET_PACK = 0, SORTIE_ASSET_LEVEL = 1 };

enum { SORTIE_TEAM_WORLD = 0, SORTIE_TEAM_PLAYERS = 1, SORTIE_TEAM_ENEMIES = 2 };

enum { SORTIE_OUTCOME_RUNNING = 0, SORTIE_OUTCOME_WON = 1, SORTIE_OUTCOME_LOST = 2 };

enum {
    SORTIE_ENTITY_AGENT = 1,
    SORTIE_ENTITY_PROP = 2,
    SORTIE_ENTITY_FIRE = 3, /* It has the id of what burns, if anything does. */
    SORTIE_ENTITY_SCENERY = 4,
    SORTIE_ENTITY_PICKUP = 5,
    SORTIE_ENTITY_USABLE = 6,
    SORTIE_ENTITY_DOOR = 7, /* Its id is its number in the level, and its definition its name. */
    SORTIE_ENTITY_WALL = 8, /* Its definition is its name, as is a mover's. */
    SORTIE_ENTITY_MOVER = 9,
    SORTIE_ENTITY_AREA = 10 /* A sphere that lasts, such as an aura. Its position is its centre. */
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
    SORTIE_EVENT_DEATH = 4,        /* subject killed object, a name; text is the cause;
                                      position is where object was last seen */
    SORTIE_EVENT_TELL = 5,         /* subject will use the ability name on object in value seconds */
    SORTIE_EVENT_CUE = 6,          /* name, such as "explosion"; subject, object, position */
    SORTIE_EVENT_IGNITION = 7,     /* subject set object alight */
    SORTIE_EVENT_WAVE = 8,         /* The encounter subject sent value enemies */
    SORTIE_EVENT_NARRATION = 9,    /* name and text, for value seconds */
    SORTIE_EVENT_HINT = 10,        /* name and text, for this player */
    SORTIE_EVENT_ANNOUNCEMENT = 11, /* text, from the server's operator */
    SORTIE_EVENT_DAMAGE = 12,      /* subject took value points from object, a name, at position;
                                      text is the cause. Only for what this player deals or takes. */
    SORTIE_EVENT_CHAT = 13,        /* The player name, in subject_seat, said text */
    SORTIE_EVENT_MESSAGE = 14      /* The pack's message name. sortie_get_fields has its fields. */
};

enum { SORTIE_OBJECTIVE_ACTIVE = 0, SORTIE_OBJECTIVE_DONE = 1, SORTIE_OBJECTIVE_FAILED = 2 };

/* Beside each, the field of sortie_value that holds it. */
enum {
    SORTIE_TYPE_BOOL = 1,    /* integer, as 0 or 1 */
    SORTIE_TYPE_INTEGER = 2, /* integer */
    SORTIE_TYPE_NUMBER = 3,  /* number */
    SORTIE_TYPE_TEXT = 4,    /* text */
    SORTIE_TYPE_ENTITY = 5,  /* integer, as an entity's id or 0 */
    SORTIE_TYPE_POSITION = 6 /* position */
};

enum {
    /* The pack's definitions, with every default filled in, under the keys that its TOML has:
     * {"match": {...}, "weapon": {"rifle": {"magazine": 30, ...}, ...}, ...} */
    SORTIE_JSON_PACK = 0,
    /* The level's markers, such as its lights and zones: [{"kind": "light", "name": "",
     * "position": [x, y, z], "yaw": 0, "radius": 8, "colour": [r, g, b], "keys": {}, ...}, ...] */
    SORTIE_JSON_MARKERS = 1
};

/* A connection to a match, or an open replay. */
typedef struct sortie_client sortie_client;
/* A server inside this process. */
typedef struct sortie_host sortie_host;

typedef struct sortie_vec3 {
    float x, y, z;
} sortie_vec3;

typedef struct sortie_quat {
    float x, y, z, w;
} sortie_quat;

/* Give one of `address`, `host` and `own_transport`. Other pointers may be null. None is kept. */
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
    const char* cache_folder; /* Packs and levels are kept here, and not downloaded again. */
    const char* loadout;      /* Its name in the pack. */
    sortie_host* host;        /* Joins this host, with no socket, and keeps time by its clock. */
    /* If not 0, there is no socket: the game carries the datagrams, with sortie_take_datagram and
     * sortie_give_datagram. */
    int32_t own_transport;
    /* While the game does not update, a thread keeps the connection for this long, and the agent
     * stands still. 0 means 300, and a negative number starts no thread. */
    float longest_stall;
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
    uint32_t pack_buttons; /* The `bit` of each sortie_button that is held. */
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
    double seconds;        /* Since the match began, at the moment that is drawn. */
    double replay_seconds; /* The length of a replay, or 0 for a live match. */
    const char* faction;   /* The own agent's. */
    const char* winner;    /* The faction that a script named, if any. */
    int32_t player;        /* The `index` of the own sortie_player, or -1. */
    float shield, max_shield;
    float recoil_yaw, recoil_pitch; /* Add these to the camera's. */
    float bloom;                    /* Degrees that firing has added to the spread. */
    float reload_progress;          /* From 0 to 1. It is 0 unless reloading. */
    uint32_t corrections;           /* How often the server has overruled the predicted position. */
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
    const char* faction;   /* Of an agent or an area. */
    float shield;          /* From 0 to 1. */
    uint32_t owner;        /* Of an area. */
} sortie_entity;

typedef struct sortie_projectile {
    /* The same for all its flight, whether or not the server has confirmed it. */
    uint64_t key;
    const char* definition;
    sortie_vec3 position;
    sortie_vec3 velocity; /* For one that follows a script, as it was launched. */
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
    const char* weapon; /* Of a shot, a death or damage: the weapon or the ability, if any. */
    /* Of a shot, a death or damage: the dealer's seat and the victim's, or -1. A kill by what a
     * player summoned has that player's. */
    int32_t subject_seat, object_seat;
} sortie_event;

/* One line of the scoreboard. A player who has left stays listed. */
typedef struct sortie_player {
    const char* name; /* Such as "Player 2" or "Bot 2", if they gave none. */
    const char* loadout;
    int32_t index; /* Their place in the roster, and the subject of their variables. */
    int32_t seat;  /* The one that they held last. */
    int32_t present;
    int32_t autoplay; /* Autoplay is playing the seat now. */
    uint32_t agent;   /* 0 while there is none. */
    uint32_t kills, deaths, revives;
    float damage_dealt, damage_taken; /* Up to a second old. */
    uint32_t task;       /* The usable or the downed agent that they hold `use` on, or 0. */
    float task_progress; /* From 0 to 1. */
    float bleed_out;     /* Seconds left while they are downed, or else -1. */
    float respawn;       /* Seconds until they return, or -1 if no return is due. */
    int32_t human;       /* 0 for autoplay that stands in for no one. */
} sortie_player;

/* One of the own agent's four weapon slots. */
typedef struct sortie_slot {
    const char* weapon; /* Empty for an empty slot. */
    const char* projectile;
    int32_t loaded;   /* -1 if it never needs reloading. */
    int32_t magazine; /* 0 if it never needs reloading. */
    int32_t reserve;  /* -1 if it never runs out. */
    float heat;       /* From 0 to 1. */
    int32_t overheated;
} sortie_slot;

/* One of the own agent's abilities, as predicted. */
typedef struct sortie_ability {
    const char* name;
    const char* button; /* Empty if it is on none. */
    int32_t charges, max_charges;
    float cooldown_left; /* Seconds until the next charge, or 0 if it has them all. */
    float cooldown;      /* Seconds that a charge takes. */
    int32_t ready;       /* A press would begin it now. */
    int32_t casting;
} sortie_ability;

/* A status that an agent has, such as poison. */
typedef struct sortie_effect {
    const char* name;
    int32_t stacks;
    float seconds_left; /* -1 if it has no end, and for any agent but the own. */
} sortie_effect;

typedef struct sortie_objective {
    const char* name;
    const char* text;
    const char* task; /* "none", "go", "hold", "use", "destroy", "carry" or "escort" */
    int32_t state;
    float done, total;    /* `total` is 0 while it shows no progress. */
    float seconds_left;   /* -1 while it has no countdown. */
    uint32_t subject;     /* The entity that the task is about, or 0. */
    sortie_vec3 position; /* Where the task is. */
    float radius;
} sortie_objective;

/* One of the pack's own buttons. */
typedef struct sortie_button {
    const char* name;
    const char* text;
    uint32_t bit; /* The mask for `pack_buttons`. */
} sortie_button;

/* A variable's value, or a message's field. A list is one of these for each item, in order. */
typedef struct sortie_value {
    const char* name;
    const char* text;
    int64_t integer;
    double number;
    sortie_vec3 position;
    int32_t type;
    int32_t in_list; /* Not 0 for an item of a list. It is ignored in what is sent. */
} sortie_value;

/* Counter-clockwise, seen from its front. Both sides collide. */
typedef struct sortie_triangle {
    sortie_vec3 a, b, c;
} sortie_triangle;

/* One file of a pack. */
typedef struct sortie_file {
    const char* path; /* From the pack's root, with '/' between folders. */
    const uint8_t* bytes;
    uint64_t size;
} sortie_file;

/* Give at most one of `pack_folder`, `pack_template` and `files`: with none, it hosts the built-in
 * game. Any pointer may be null. None is kept. */
typedef struct sortie_host_options {
    const char* pack_folder;
    const char* pack_template; /* "campaign", "salvage", "towers" or "minimal" */
    const sortie_file* files;  /* The whole pack, with its levels. This struct never grows. */
    const char* level;         /* The pack's level to start on. */
    const char* difficulty;
    const char* const* params; /* Each gives a variable its first value, as "NAME=VALUE". */
    const char* listen;        /* "host:port" for a UDP socket, where port 0 takes a free one. */
    const char* password;
    const char* replay_folder; /* Each match is recorded here. */
    uint64_t seed;             /* 0 draws one at random. */
    uint32_t file_count, param_count;
    int32_t seats; /* 0 means 4. */
    int32_t bots;  /* Autoplay holds this many seats until people take them. */
    /* If 0, a thread runs the match in real time. Otherwise time passes only in
     * sortie_host_advance, so an offline game can pause. */
    int32_t own_clock;
} sortie_host_options;

typedef struct sortie_host_status {
    const char* replay; /* The path of the newest match's replay. It is whole once that ends. */
    const char* fault;  /* The last warning or error, as one line. */
    int32_t port;       /* 0 if it has no socket. */
    int32_t players;
    uint8_t server_key[32];
} sortie_host_status;

/* The library's SORTIE_API_VERSION. */
SORTIE_API uint32_t sortie_api_version(void);
/* A server takes only clients with the same rules version as its own. */
SORTIE_API uint32_t sortie_rules_version(void);
/* The cause of this thread's last failure. It lasts until the next. */
SORTIE_API const char* sortie_last_error(void);

/* Makes a client, which joins over the following updates. It blocks only to look up a host name. */
SORTIE_API int32_t sortie_connect(const sortie_options* options, uint32_t size,
                                  sortie_client** client);
/* Gives the client a file from 'sortie pack export', so that it need not download that. The bytes
 * are copied, and opened in the background. The last eight of each kind are kept. */
SORTIE_API int32_t sortie_give_asset(sortie_client* client, int32_t kind, const uint8_t* bytes,
                                     uint32_t size);
/* Tells the server, waits for whatever is being opened, and frees the client. Null is allowed. */
SORTIE_API void sortie_disconnect(sortie_client* client);

/* Call it once in every frame. It reads the socket, runs the ticks that are due, and sends. What
 * the calls below give, text included, stays the same until the next update. A replay ignores the
 * input. */
SORTIE_API int32_t sortie_update(sortie_client* client, const sortie_input* input, uint32_t size);

SORTIE_API int32_t sortie_get_status(const sortie_client* client, sortie_status* status,
                                     uint32_t size);

/* Each fills at most `capacity` items of `size` bytes, and returns how many there are in all. */
SORTIE_API int32_t sortie_get_entities(const sortie_client* client, sortie_entity* items,
                                       uint32_t capacity, uint32_t size);
SORTIE_API int32_t sortie_get_projectiles(const sortie_client* client, sortie_projectile* items,
                                          uint32_t capacity, uint32_t size);
/* Those since the update before the last: the first 65,536, in the order of their ticks. */
SORTIE_API int32_t sortie_get_events(const sortie_client* client, sortie_event* items,
                                     uint32_t capacity, uint32_t size);
SORTIE_API int32_t sortie_get_players(const sortie_client* client, sortie_player* items,
                                      uint32_t capacity, uint32_t size);
SORTIE_API int32_t sortie_get_slots(const sortie_client* client, sortie_slot* items,
                                    uint32_t capacity, uint32_t size);
SORTIE_API int32_t sortie_get_abilities(const sortie_client* client, sortie_ability* items,
                                        uint32_t capacity, uint32_t size);
SORTIE_API int32_t sortie_get_effects(const sortie_client* client, uint32_t agent,
                                      sortie_effect* items, uint32_t capacity, uint32_t size);
/* Those that the pack's scripts show. A level script's one objective is in sortie_status. */
SORTIE_API int32_t sortie_get_objectives(const sortie_client* client, sortie_objective* items,
                                         uint32_t capacity, uint32_t size);
SORTIE_API int32_t sortie_get_buttons(const sortie_client* client, sortie_button* items,
                                      uint32_t capacity, uint32_t size);
/* `subject` is 0, a player's `index` or an entity's id, as the variable's scope has it. One that is
 * hidden from this client has its default. There are no items unless the client is playing. */
SORTIE_API int32_t sortie_get_variable(const sortie_client* client, const char* name,
                                       uint32_t subject, sortie_value* items, uint32_t capacity,
                                       uint32_t size);
/* The fields of a SORTIE_EVENT_MESSAGE. `event` is its place among sortie_get_events. */
SORTIE_API int32_t sortie_get_fields(const sortie_client* client, uint32_t event,
                                     sortie_value* items, uint32_t capacity, uint32_t size);
/* With a kind of 0, what the level collides as, less its doors, walls and movers. With the kind and
 * id of one of those, its mesh in its own axes, which is empty if it is just a box. */
SORTIE_API int32_t sortie_get_triangles(const sortie_client* client, int32_t kind, uint32_t id,
                                        sortie_triangle* items, uint32_t capacity, uint32_t size);
/* Gives the text of a SORTIE_JSON_*, and returns its length. It changes only with the round. */
SORTIE_API int32_t sortie_get_json(const sortie_client* client, int32_t what, const char** text);

/* Sends one of the pack's messages. Each value names its field, and a field that is left out is
 * zero or empty. An integer will do for a number or an entity. */
SORTIE_API int32_t sortie_send_message(sortie_client* client, const char* name,
                                       const sortie_value* fields, uint32_t count, uint32_t size);
/* One line of at most 256 bytes. It comes back as an event once the server has relayed it. */
SORTIE_API int32_t sortie_send_chat(sortie_client* client, const char* text);

/* For `own_transport`. Any thread may call these two. A datagram may be lost, repeated or late.
 * Taking fills a buffer of SORTIE_MAX_DATAGRAM_BYTES and returns the length, or 0 if none waits.
 * At most 4,096 wait each way, and any more are dropped. */
SORTIE_API int32_t sortie_take_datagram(sortie_client* client, uint8_t* buffer, uint32_t capacity);
SORTIE_API int32_t sortie_give_datagram(sortie_client* client, const uint8_t* bytes, uint32_t size);

/* Opens the pack and bakes its first level, which blocks, and then serves one match after another.
 * Join it through `host` in sortie_options. */
SORTIE_API int32_t sortie_host_open(const sortie_host_options* options, uint32_t size,
                                    sortie_host** host);
/* Tells the clients, finishes the replay and frees the host. Null is allowed. */
SORTIE_API void sortie_host_close(sortie_host* host);
/* For `own_clock`: moves it on by up to 60 seconds, and runs the ticks that are then due. */
SORTIE_API int32_t sortie_host_advance(sortie_host* host, double seconds);
/* Its text lasts until the next such call. As a match begins, it waits for the replay's file. */
SORTIE_API int32_t sortie_host_get_status(sortie_host* host, sortie_host_status* status,
                                          uint32_t size);
/* These carry the datagrams of clients that have `own_transport`, as the client's two do. `peer` is
 * any number by which the game knows a client, such as its account. */
SORTIE_API int32_t sortie_host_take_datagram(sortie_host* host, uint64_t* peer, uint8_t* buffer,
                                             uint32_t capacity);
SORTIE_API int32_t sortie_host_give_datagram(sortie_host* host, uint64_t peer, const uint8_t* bytes,
                                             uint32_t size);

/* Each makes a client that plays a replay of this library's rules version, from its start and in
 * real time. Draw it as a live match, and free it with sortie_disconnect. The bytes are copied. */
SORTIE_API int32_t sortie_replay_open(const char* path, sortie_client** client);
SORTIE_API int32_t sortie_replay_open_bytes(const uint8_t* bytes, uint64_t size,
                                            sortie_client** client);
/* The next update shows this moment, kept within the replay, with no event of the time skipped. */
SORTIE_API int32_t sortie_replay_seek(sortie_client* client, double seconds);
/* From 0, which pauses, to 16. It starts at 1. */
SORTIE_API int32_t sortie_replay_set_speed(sortie_client* client, float speed);
/* Shows the replay as that seat saw it, with its agent as the own. It starts at -1, a spectator. */
SORTIE_API int32_t sortie_replay_follow(sortie_client* client, int32_t seat);

#ifdef __cplusplus
}
#endif

#endif
