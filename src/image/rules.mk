OPENED += OpenEXRCore
