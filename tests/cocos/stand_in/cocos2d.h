// The stand-in's whole interface. Like the real header, it finds the stock physics header beside itself.
#pragma once

#include "2d/CCScene.h"
#include "physics/CCPhysicsWorld.h"
