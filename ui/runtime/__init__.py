"""The running app without its screen: devices, threads and the game in play."""
