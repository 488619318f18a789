"""Speech: a real engine renders every word ahead of play, and the box joins the clips."""
