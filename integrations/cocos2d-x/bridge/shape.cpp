#include "engine.hpp"

namespace carom::cocos {

void Shape::apply_settings() {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (const ShapeId id = shape_id(ids[i])) {
            body->engine_->world.set_def(id, def_of(*this, pieces[i]));
            body->disturbed_ = true;
        }
    }
}

void Shape::apply_pieces() {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        World& world = body->engine_->world;
        if (const ShapeId id = shape_id(ids[i])) {
            world.set_geometry(id, geometry_of(pieces[i]));
        } else {
            ids[i] = plain(world.add_shape(body_id(body->id_), geometry_of(pieces[i]), def_of(*this, pieces[i])));
        }
    }
    apply_settings();
}

void Shape::enter(Body& onto) {
    body = &onto;
    onto.shapes_.push_back(this);
    ids.resize(pieces.size());
    apply_pieces();
}

void Shape::leave() {
    if (body == nullptr) {
        return;
    }
    body->engine_->touches.end_all(*this);
    for (const Handle handle : ids) {
        if (const ShapeId id = shape_id(handle)) {
            body->engine_->world.destroy(id);
        }
    }
    ids.clear();
    std::erase(body->shapes_, this);
    body = nullptr;
}

}  // namespace carom::cocos
