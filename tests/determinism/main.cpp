// Prints hashes that every build of carom, on every platform, must agree on: see expected.txt.
// It runs each scene in every way that this build can, and fails if two of them differ.
#include "scenes.hpp"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string>

namespace carom::determinism {
namespace {

/// FNV-1a, fed whole values so that byte order and padding cannot matter.
class Digest {
  public:
    template <class... Values>
    void add(const Values&... values) {
        (mix(values), ...);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

  private:
    void mix(std::uint64_t word) {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            value_ = (value_ ^ ((word >> shift) & 0xFFU)) * 0x100000001B3U;
        }
    }
    void mix(int number) { mix(static_cast<std::uint64_t>(number)); }
    void mix(float number) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        mix(std::uint64_t{bits});
    }
    void mix(Vec2 v) { add(v.x, v.y); }
    template <class Kind>
    void mix(Id<Kind> id) {
        add(std::uint64_t{id.index}, std::uint64_t{id.generation});
    }
    void mix(const Contact& contact) {
        add(contact.a.shape, contact.b.shape, int{contact.solid}, contact.normal, contact.gap, contact.approach_speed,
            contact.normal_impulse, contact.friction_impulse);
        for (const Vec2 point : std::span(contact.points).first(static_cast<std::size_t>(contact.point_count))) {
            mix(point);
        }
    }

    std::uint64_t value_ = 0xCBF29CE484222325U;
};

/// What the scenes were seen to use, so that they cannot quietly stop covering something.
struct Coverage {
    std::set<std::size_t> geometries{};
    std::set<std::size_t> joints{};
    std::set<EventType> events{};
    bool sleep = false;

    void note_parts(const World& world) {
        for (const BodyId body : world.bodies()) {
            sleep = sleep || (world.type(body) == BodyType::dynamic && world.is_enabled(body) && !world.is_awake(body));
            for (const ShapeId shape : world.shapes(body)) {
                geometries.insert(world.geometry(shape).index());
            }
        }
        for (const JointId joint : world.joints()) {
            joints.insert(world.joint(joint).index());
        }
    }

    [[nodiscard]] bool is_complete() const {
        const bool has_events = events.count(EventType::begin) != 0 && events.count(EventType::separate) != 0 &&
                                events.count(EventType::joint_break) != 0;
        return geometries.size() == std::variant_size_v<Geometry> && joints.size() == std::variant_size_v<Joint> &&
               has_events && sleep;
    }
};

struct Hashes {
    std::uint64_t state = 0;
    std::uint64_t events = 0;
    std::uint64_t queries = 0;
    std::uint64_t snapshot = 0;

    friend bool operator==(const Hashes&, const Hashes&) = default;
};

/// The least helpful job system that keeps the rules.
class BackwardJobs final : public JobSystem {
  public:
    void run(int count, Job job, void* context) override {
        while (count > 0) {
            job(context, --count);
        }
    }
};

void hash_callbacks(World& world, Digest& digest) {
    const auto heard = [&digest](int kind) {
        return [&digest, kind](const Contact& contact) {
            digest.add(kind, contact);
            return true;
        };
    };
    world.listen(scope::AllContacts{},
                 {.begin = heard(1), .pre_solve = heard(2), .post_solve = heard(3), .separate = heard(4)});
    world.listen_for_breaks([&digest](const JointBreak& broken) { digest.add(5, broken.joint); });
}

void hash_queries(const World& world, Digest& digest) {
    const Vec2 from{-3, 14};
    for (int i = 0; i < 8; ++i) {
        const Vec2 path = rotate(Rotation::from_angle(-0.3F * static_cast<float>(i)), {30, 0});
        for (const CastHit& hit : world.cast_ray_all(from, from + path)) {
            digest.add(hit.shape, hit.point, hit.normal, hit.fraction);
        }
        if (const auto hit = world.cast_shape(Box{0.5F, 0.3F, 0.1F}, {from}, path)) {
            digest.add(hit->shape, hit->point, hit->normal, hit->fraction);
        }
    }
    for (const ClosestPoints& closest : world.closest_points(Circle{0.5F}, {{0, 1}}, 2)) {
        digest.add(closest.shape, closest.point_b, closest.normal, closest.distance);
    }
    for (const JointId joint : world.joints()) {
        digest.add(world.reaction(joint).force, world.reaction(joint).torque);
    }
}

std::uint64_t hash_snapshot(const World& world) {
    Snapshot snapshot;
    world.snapshot(snapshot);
    Digest digest;
    for (const char byte : snapshot.encode()) {
        digest.add(int{static_cast<unsigned char>(byte)});
    }
    return digest.value();
}

Hashes run(const Scene& scene, const WorldDef& def, Coverage& coverage) {
    Digest state;
    Digest events;
    Digest queries;
    World world(def);
    world.set_error_handler([&scene](const Error& error) {
        if (error.code != ErrorCode::non_finite) {
            std::fprintf(stderr, "%s: %s\n", scene.name, error.message.c_str());
            std::exit(EXIT_FAILURE);
        }
    });
    scene.build(world);
    hash_callbacks(world, events);
    for (int step = 1; step <= scene.steps; ++step) {
        scene.play(world, step);
        world.step(1.0F / 60);
        state.add(world.state_hash());
        for (const Event& event : world.events()) {
            events.add(static_cast<int>(event.type), event.contact, event.broken.joint, event.body);
            coverage.events.insert(event.type);
        }
        if (step % 25 == 0) {
            hash_queries(world, queries);
            coverage.note_parts(world);
        }
    }
    return {state.value(), events.value(), queries.value(), hash_snapshot(world)};
}

std::vector<WorldDef> ways_to_run(JobSystem& jobs) {
    std::vector<WorldDef> ways;
    for (const Simd simd : supported_simd()) {
        ways.push_back({.simd = simd});
    }
#ifndef __EMSCRIPTEN__
    ways.push_back({.threads = 2});
    ways.push_back({.threads = 5, .adaptive_threads = false, .simd = supported_simd().front()});
    ways.push_back({.threads = 3, .job_system = &jobs, .adaptive_threads = false});
#else
    static_cast<void>(jobs);
#endif
    return ways;
}

void print(std::FILE* file, const Scene& scene, const Hashes& hashes) {
    std::fprintf(file,
                 "%-9s state %016" PRIx64 " events %016" PRIx64 " queries %016" PRIx64 " snapshot %016" PRIx64 "\n",
                 scene.name, hashes.state, hashes.events, hashes.queries, hashes.snapshot);
}

bool run_all() {
    BackwardJobs jobs;
    const std::vector<WorldDef> ways = ways_to_run(jobs);
    Coverage coverage;
    bool all_agree = true;
    for (const Scene& scene : scenes()) {
        const Hashes first = run(scene, ways.front(), coverage);
        print(stdout, scene, first);
        for (const WorldDef& way : std::span(ways).subspan(1)) {
            const Hashes hashes = run(scene, way, coverage);
            if (hashes != first) {
                std::fprintf(stderr, "With %s on %d threads:\n", std::string(to_string(way.simd)).c_str(), way.threads);
                print(stderr, scene, hashes);
                all_agree = false;
            }
        }
    }
    if (!coverage.is_complete()) {
        std::fputs("The scenes no longer use every shape, joint and event, and sleep.\n", stderr);
    }
    return all_agree && coverage.is_complete();
}

}  // namespace
}  // namespace carom::determinism

int main() { return carom::determinism::run_all() ? EXIT_SUCCESS : EXIT_FAILURE; }
