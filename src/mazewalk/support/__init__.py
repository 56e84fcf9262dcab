"""What every layer needs: errors, argument checks, safe writes and seeds."""
