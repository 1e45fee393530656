#pragma once

#include "convert.hpp"

#include <vector>

namespace carom::cocos {

/// Lets bodies that the game has put inside each other part without gaining speed, as they do in Cocos2d-x.
///
/// carom pushes overlap out by real velocity, and takes that out again one contact at a time. Where contacts share a
/// body some is left, and with no gravity or damping it stays for ever. So after each step such bodies are held to a
/// law: the contacts within a closed cluster do no positive work.
class Overlaps {
  public:
    explicit Overlaps(World& world) : world_(world) {}

    /// To be called once the bodies are ready for the step.
    void before_step(const std::vector<Body*>& bodies);
    /// To be called before anything else changes a velocity.
    void after_step(const std::vector<Body*>& bodies, float dt);

    struct Twist {
        Vec2 linear;
        float angular;
    };

  private:
    /// What a body did in this step.
    struct Course {
        Twist start{};
        Twist gain{};  ///< From gravity and forces.
        Twist end{};
        float travel = 0;            ///< None of its points moved further.
        bool touched = false;        ///< More than `gain` acted on it.
        const Body* seed = nullptr;  ///< The first of its cluster.
    };

    /// Bodies that may have pushed each other in this step.
    struct Cluster {
        std::vector<Body*> members;
        bool exempt = false;  ///< Something may have given them energy by right, or they are a pile.
    };

    [[nodiscard]] Twist twist_of(const Body& body) const;
    void find_wedged(const Body& body);
    void finish_course(const Body& body, float dt);
    Cluster gather(Body& seed);
    void gather_around(const Shape& shape, ShapeId piece, Cluster& cluster);
    void take_back_work(const Cluster& cluster);

    World& world_;
    std::vector<Course> courses_;  ///< By a body's place. Empty in a step that needs no watching.
    float longest_travel_ = 0;
};

}  // namespace carom::cocos
