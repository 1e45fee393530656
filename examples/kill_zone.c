// The kill zone in C: a ball is thrown every 0.3 s, and whatever touches the body tagged 10 is removed.
//
//     cc -std=c99 kill_zone.c $(pkg-config --cflags --libs carom)
#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>

enum { zone_tag = 10 };

// With this as the world's handler, no other call needs a check.
static void stop(void* context, carom_status status, const char* message) {
    (void)context;
    fprintf(stderr, "%s\n", message);
    exit(status);
}

static float up_to(int limit) { return (float)(rand() % (2 * limit + 1) - limit); }

// Every shape reports all that it touches.
static void add(carom_world* world, const carom_body_def* body_def, const carom_geometry* geometry) {
    carom_shape_def shape_def;
    carom_shape_def_init(&shape_def, sizeof shape_def);
    shape_def.restitution = 0.9F;
    shape_def.filter.contact_test = CAROM_ALL_CATEGORIES;

    carom_body_id body;
    carom_body_create(world, body_def, &body);
    carom_shape_create(world, body, geometry, &shape_def, NULL);
}

static void build_room(carom_world* world) {
    const carom_vec2 corners[] = {{-400, -400}, {400, -400}, {400, 400}, {-400, 400}};
    const carom_geometry walls = {
        .size = sizeof walls, .type = CAROM_GEOMETRY_CHAIN, .points = corners, .point_count = 4, .loop = true};
    const carom_geometry zone = {.size = sizeof zone, .type = CAROM_GEOMETRY_BOX, .width = 100, .height = 100};

    carom_body_def def;
    carom_body_def_init(&def, sizeof def);
    def.type = CAROM_BODY_FIXED;
    add(world, &def, &walls);
    def.tag = zone_tag;
    add(world, &def, &zone);
}

static void throw_ball(carom_world* world, int number) {
    const carom_geometry ball = {.size = sizeof ball, .type = CAROM_GEOMETRY_CIRCLE, .radius = 20};
    carom_body_def def;
    carom_body_def_init(&def, sizeof def);
    def.position = (carom_vec2){up_to(300), up_to(300)};
    def.velocity = (carom_vec2){up_to(500), up_to(500)};
    def.user_data = (uint64_t)number;
    add(world, &def, &ball);
}

static bool on_begin(void* removed, carom_world* world, const carom_contact* contact) {
    if (contact->a.tag == zone_tag || contact->b.tag == zone_tag) {
        const carom_contact_side* ball = contact->a.tag == zone_tag ? &contact->b : &contact->a;
        printf("ball %d is removed\n", (int)ball->body_user_data);
        carom_body_destroy(world, ball->body);  // Safe inside a callback.
        ++*(int*)removed;
    }
    return true;
}

int main(void) {
    carom_world_def def;
    carom_world_def_init(&def, sizeof def);
    def.gravity.y = -98;
    def.units_per_meter = 50;
    carom_world* world;
    if (carom_world_create(&def, &world) != CAROM_OK) {
        stop(NULL, EXIT_FAILURE, carom_error_message());
    }
    carom_world_set_error_handler(world, stop, NULL);
    build_room(world);

    int removed = 0;
    const carom_listener_def listener = {.size = sizeof listener, .context = &removed, .begin = on_begin};
    carom_listener_create(world, &listener, NULL);

    int thrown = 0;
    for (int step = 0; step < 600; ++step) {
        if (step % 18 == 0) {
            throw_ball(world, ++thrown);
        }
        carom_world_step(world, 1.0F / 60);
    }

    size_t bodies;
    carom_world_get_bodies(world, NULL, 0, &bodies);
    printf("%d thrown, %d removed, %d left\n", thrown, removed, (int)bodies - 2);
    carom_world_destroy(world);
    return EXIT_SUCCESS;
}
