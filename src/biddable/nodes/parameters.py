"""Declares a settings model as read-only ROS parameters."""

from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node

from biddable.settings import Model, validate


def declare_settings(node: Node, model: type[Model], **defaults: object) -> Model:
    # pydantic goes first: it takes 1 for 1.0, and its errors name the limit that was broken.
    overrides = node._parameter_overrides
    given = {name: overrides.pop(name).value for name in model.model_fields if name in overrides}
    settings = validate(model, defaults | given)
    for name, field in model.model_fields.items():
        node.declare_parameter(name, getattr(settings, name), _descriptor(field))
    return settings


def _descriptor(field: FieldInfo) -> ParameterDescriptor:
    descriptor = ParameterDescriptor(description=field.description or "", read_only=True)
    low = [bound.ge for bound in field.metadata if hasattr(bound, "ge")]
    high = [bound.le for bound in field.metadata if hasattr(bound, "le")]
    if get_origin(field.annotation) is Literal:
        descriptor.additional_constraints = "one of: " + ", ".join(get_args(field.annotation))
    elif low and high and field.annotation is int:
        descriptor.integer_range = [IntegerRange(from_value=low[0], to_value=high[0], step=1)]
    elif low and high:
        span = FloatingPointRange(from_value=float(low[0]), to_value=float(high[0]))
        descriptor.floating_point_range = [span]
    return descriptor
