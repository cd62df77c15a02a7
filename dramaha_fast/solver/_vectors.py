from .._arrays import Floats as Floats
from .._arrays import frozen as frozen
from .hand_sets import hand_sets as hand_sets
from .hand_sets import sorted_hands as sorted_hands
from .inputs import MAX_MAGNITUDE as MAX_MAGNITUDE
from .inputs import read_numbers as read_numbers
