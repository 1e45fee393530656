#include "engine.hpp"

#include <carom/debug_draw.hpp>

#include <algorithm>
#include <unordered_set>

namespace carom::cocos {
namespace {

std::vector<Shape*> shapes_with(const World& world, const std::vector<ShapeId>& pieces) {
    std::vector<Shape*> shapes;
    std::unordered_set<Shape*> seen;
    for (const ShapeId piece : pieces) {
        if (Shape* shape = shape_with(world, piece); seen.insert(shape).second) {
            shapes.push_back(shape);
        }
    }
    return shapes;
}

class CanvasAdapter final : public DebugCanvas {
  public:
    explicit CanvasAdapter(Canvas& canvas) : canvas_(canvas) {}

    void line(Vec2 from, Vec2 to, DebugColor /*color*/) override { canvas_.line(plain(from), plain(to)); }

    void circle(Vec2 center, float radius, DebugColor fill, DebugColor edge) override {
        if (fill.alpha > 0) {
            canvas_.dot(plain(center), radius);
        } else {
            DebugCanvas::circle(center, radius, fill, edge);
        }
    }

  private:
    Canvas& canvas_;
};

}  // namespace

Simulation::Simulation(Observer& observer) : engine_(std::make_unique<Engine>(observer)) {
    engine_->world.set_error_handler([&observer](const Error& error) { observer.refused(error.message); });
    engine_->world.listen_for_breaks([&observer](const JointBreak& broken) {
        auto& joint = object_at<Joint>(broken.user_data);
        joint.enabled = false;
        observer.broke(joint);
    });
}

Simulation::~Simulation() = default;

void Simulation::step(Float2 gravity, float dt) {
    if (!(dt >= shortest_step)) {
        return;
    }
    dt = std::min(dt, longest_step);

    World& world = engine_->world;
    if (WorldDef def = world.def(); def.gravity != vec(gravity) || !def.restitution_threshold) {
        def.gravity = vec(gravity);
        // Every impact bounces in Cocos2d-x. What gravity adds in one frame is not an impact, but a body at rest.
        def.restitution_threshold = length(def.gravity) / 60;
        world.set_def(def);
    }
    for (Body* body : engine_->bodies) {
        body->before_step(gravity, dt);
    }
    engine_->overlaps.before_step(engine_->bodies);
    world.step(dt);
    engine_->overlaps.after_step(engine_->bodies, dt);
    engine_->touches.follow_up(engine_->bodies);
    for (Body* body : engine_->bodies) {
        body->after_step(dt);
    }
}

std::vector<RayHit> Simulation::cast_ray(Float2 from, Float2 to) const {
    const World& world = engine_->world;
    const std::vector<ShapeId> around = world.overlap_point(vec(from), {.sensors = true});
    std::vector<RayHit> hits;
    for (const ShapeId piece : around) {
        hits.push_back({shape_with(world, piece), from, plain(normalized(vec(from) - vec(to))), 0});
    }
    for (const CastHit& hit : world.cast_ray_all(vec(from), vec(to), {.sensors = true})) {
        if (std::find(around.begin(), around.end(), hit.shape) == around.end()) {
            hits.push_back({shape_with(world, hit.shape), plain(hit.point), plain(hit.normal), hit.fraction});
        }
    }
    return hits;
}

std::vector<Shape*> Simulation::shapes_at(Float2 point) const {
    return shapes_with(engine_->world, engine_->world.overlap_point(vec(point), {.sensors = true}));
}

// carom tests true outlines. A bounding box reaches the box's rows just when its piece meets the endless band of them.
std::vector<Shape*> Simulation::shapes_near(Float2 min, Float2 max) const {
    const World& world = engine_->world;
    std::vector<ShapeId> pieces = world.overlap_box({{-unlimited, min.y}, {unlimited, max.y}}, {.sensors = true});
    std::erase_if(pieces, [&](ShapeId piece) {
        const Bounds bounds = world.bounds(piece);
        return bounds.max.x < min.x || bounds.min.x > max.x;
    });
    return shapes_with(world, pieces);
}

void Simulation::draw(Canvas& canvas, Marks marks) const {
    CanvasAdapter adapter(canvas);
    debug_draw(
        engine_->world, adapter,
        {.shapes = false, .joints = marks == Marks::joints, .contacts = marks == Marks::contacts, .pixel_size = 1});
}

std::uint64_t Simulation::state_hash() const { return engine_->world.state_hash(); }

}  // namespace carom::cocos
