#ifndef __CCPHYSICS_WORLD_H__
#error "The switch has not emptied the stock module's header."
#endif
