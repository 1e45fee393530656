#error "The switch has left the stock module's source in the build."
