//! What a module needs, what a target offers, and how a variable is bound.

use std::fmt::Display;

use mlirs_core::definition::Enumeration;
use mlirs_core::{AsmPrinter, DialectAttribute, OpRef, Operation};

use super::{ResourceLimits, TARGET_ENV};
use crate::enums::name_of;
use crate::releases::case_in;
use crate::{Capability, ClientApi, DeviceType, Extension, StorageClass, Vendor, Version};

/// `#spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]>`: a version, capabilities and extensions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VerCapExt {
    version: Version,
    capabilities: Vec<Capability>,
    extensions: Vec<Extension>,
}

impl VerCapExt {
    /// The lists are kept as they are given.
    pub fn new(version: Version, capabilities: Vec<Capability>, extensions: Vec<Extension>) -> Self {
        Self { version, capabilities, extensions }
    }

    /// The version.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The capabilities.
    pub fn capabilities(&self) -> &[Capability] {
        &self.capabilities
    }

    /// The extensions.
    pub fn extensions(&self) -> &[Extension] {
        &self.extensions
    }
}

/// `#spirv.target_env<#spirv.vce<...>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<>>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetEnv {
    triple: VerCapExt,
    limits: ResourceLimits,
    client_api: ClientApi,
    vendor: Vendor,
    device_type: DeviceType,
    device_id: Option<u32>,
}

impl TargetEnv {
    /// A target whose API and device are unknown.
    pub fn new(triple: VerCapExt, limits: ResourceLimits) -> Self {
        let (client_api, vendor, device_type) = (ClientApi::Unknown, Vendor::Unknown, DeviceType::Unknown);
        Self { triple, limits, client_api, vendor, device_type, device_id: None }
    }

    /// The target that `op` has, or else the nearest op around it that has one.
    pub fn around(op: OpRef<'_>) -> Option<&Self> {
        std::iter::once(op).chain(op.ancestors()).find_map(|each| each.attribute(TARGET_ENV))?.downcast()
    }

    /// Sets the API.
    #[must_use]
    pub fn with_client_api(self, client_api: ClientApi) -> Self {
        Self { client_api, ..self }
    }

    /// Sets the device. Each part is printed only if those before it are known.
    #[must_use]
    pub fn with_device(self, vendor: Vendor, device_type: DeviceType, id: Option<u32>) -> Self {
        const UNKNOWN_ID: u32 = 0x7fff_ffff;
        Self { vendor, device_type, device_id: id.filter(|&id| id != UNKNOWN_ID), ..self }
    }

    /// Its version, capabilities and extensions.
    pub fn triple(&self) -> &VerCapExt {
        &self.triple
    }

    /// Its limits.
    pub fn limits(&self) -> &ResourceLimits {
        &self.limits
    }

    /// Its API.
    pub fn client_api(&self) -> ClientApi {
        self.client_api
    }

    /// The maker of its device.
    pub fn vendor(&self) -> Vendor {
        self.vendor
    }

    /// The kind of its device.
    pub fn device_type(&self) -> DeviceType {
        self.device_type
    }

    /// The maker's number for its device.
    pub fn device_id(&self) -> Option<u32> {
        self.device_id
    }
}

/// `#spirv.interface_var_abi<(0, 1), Uniform>`: the descriptor set and binding of an entry point's argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InterfaceVarAbi {
    descriptor_set: u32,
    binding: u32,
    storage_class: Option<StorageClass>,
}

impl InterfaceVarAbi {
    /// Only a scalar argument may have a storage class.
    pub fn new(descriptor_set: u32, binding: u32, storage_class: Option<StorageClass>) -> Self {
        Self { descriptor_set, binding, storage_class }
    }

    /// The descriptor set.
    pub fn descriptor_set(&self) -> u32 {
        self.descriptor_set
    }

    /// The binding in that set.
    pub fn binding(&self) -> u32 {
        self.binding
    }

    /// Where a scalar is kept.
    pub fn storage_class(&self) -> Option<StorageClass> {
        self.storage_class
    }
}

pub(super) fn print_list(printer: &mut dyn AsmPrinter, items: &[impl Display]) {
    printer.write_str("[");
    for (index, item) in items.iter().enumerate() {
        write!(printer, "{}{item}", if index > 0 { ", " } else { "" });
    }
    printer.write_str("]");
}

fn print_cases(printer: &mut dyn AsmPrinter, cases: &[impl Enumeration]) {
    let release = printer.release();
    print_list(printer, &Vec::from_iter(cases.iter().map(|&case| case_in(release, name_of(case)))));
}

impl DialectAttribute for VerCapExt {
    const NAME: &'static str = "spirv.vce";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<{}, ", self.version);
        print_cases(printer, &self.capabilities);
        printer.write_str(", ");
        print_cases(printer, &self.extensions);
        printer.write_str(">");
    }
}

impl DialectAttribute for TargetEnv {
    const NAME: &'static str = "spirv.target_env";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<#{}", VerCapExt::NAME);
        self.triple.print(printer);
        if self.client_api != ClientApi::Unknown {
            write!(printer, ", api={}", self.client_api);
        }
        match (self.vendor, self.device_type, self.device_id) {
            (Vendor::Unknown, DeviceType::Unknown, None) => {}
            (vendor, DeviceType::Unknown, None) => write!(printer, ", {vendor}"),
            (vendor, device_type, None) => write!(printer, ", {vendor}:{device_type}"),
            (vendor, device_type, Some(id)) => write!(printer, ", {vendor}:{device_type}:{id}"),
        }
        write!(printer, ", #{}", ResourceLimits::NAME);
        self.limits.print(printer);
        printer.write_str(">");
    }
}

impl DialectAttribute for InterfaceVarAbi {
    const NAME: &'static str = "spirv.interface_var_abi";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<({}, {})", self.descriptor_set, self.binding);
        if let Some(storage_class) = self.storage_class {
            write!(printer, ", {storage_class}");
        }
        printer.write_str(">");
    }
}
