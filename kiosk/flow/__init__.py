"""What each button does in each mode, and what there is to show. Pure: the clock and the dice are passed in."""
