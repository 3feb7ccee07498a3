# What the robot last measured. A value that it did not report is NaN.

builtin_interfaces/Time stamp  # When the bridge published this.
string robot                   # The catalogue's name, such as go2.
string epoch                   # Changes when the bridge starts and when it takes a stop directly.
float64 age                    # Seconds since the oldest sample that this rests on arrived.
string posture                 # standing, sitting, lying, fallen, busy or unknown.
string readiness               # ready, locked, limp or lifted.
float64 battery                # Percent.
float64 motor_temperature      # The hottest motor, in degrees Celsius.
float64 roll                   # Radians.
float64 pitch                  # Radians.
float64 x                      # Metres, in the odom frame.
float64 y                      # Metres, in the odom frame.
float64 yaw                    # Radians, in the odom frame.
bool moving                    # Walking, turning, or in the middle of a trick or change of posture.
bool manual                    # The robot's own remote or another program is driving it.
float64 clearance              # Metres to the nearest obstacle ahead. NaN without live range data.
bool looks_aside               # The range sensor is live, but is not facing ahead.
string[] unavailable           # Actions that this robot or its firmware lacks.
string[] unavailable_reasons   # Why, in the same order.
string detail                  # What is wrong with the link or the robot, if anything.
