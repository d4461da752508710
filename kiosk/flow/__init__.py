"""What each button does in each mode, and what there is to show. Pure: time and dice are passed in."""
