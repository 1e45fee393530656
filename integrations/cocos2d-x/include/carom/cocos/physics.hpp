// Cocos2d-x's physics classes, on carom. docs/from-cocos2d-x.md says what differs and what is added.
#pragma once

#include <carom/cocos/physics_body.hpp>
#include <carom/cocos/physics_contact.hpp>
#include <carom/cocos/physics_joint.hpp>
#include <carom/cocos/physics_shape.hpp>
#include <carom/cocos/physics_world.hpp>
